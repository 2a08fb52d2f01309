"""A small table played in every possible way, straight from the wording of the rules.

It shares nothing with the program: each copy of a prize has its holder, each player their throws.
"""

from collections import defaultdict, namedtuple
from dataclasses import dataclass, field
from fractions import Fraction

Prize = namedtuple("Prize", "name stock worth contest")
Award = namedtuple("Award", "count prize faces")
# `holders` has, for each prize, its copies' seats in the order in which they last changed hands;
# for a contested one, each player's (seat, face) in the order in which they were thrown.
State = namedtuple("State", "holders laps_to_go")


@dataclass
class Table:
    """One die. `stop` is (text, function of the face and the set of prizes gone)."""

    weights: dict
    categories: dict
    group: list
    tiebreaks: dict
    prizes: list
    awards: list
    players: int
    stop: tuple
    sweeps: list
    overtime: object
    laps: object

    def text(self):
        lines = [f"die it_is = {self.weights}", "roll it_is", f"players {self.players}"]
        for name, faces in self.categories.items():
            lines.append(f"category {name} when sum in {faces} tiebreak {self.tiebreaks}[sum]")
        lines.append(f"group G = {', '.join(self.group)}")
        lines += ["prize {} stock {} worth {} {}".format(*prize) for prize in self.prizes]
        lines += [f"award {a.count} {a.prize} when sum in {a.faces}" for a in self.awards]
        lines += [f"sweep when sum in {self.sweeps}"] if self.sweeps else []
        lines += [] if self.overtime is None else [f"overtime {self.overtime}"]
        lines += [] if self.laps is None else [f"laps {self.laps}"]
        return "\n".join(lines + [f"stop when {self.stop[0]}"])

    def category(self, face):
        return next((name for name, faces in self.categories.items() if face in faces), "(none)")

    def rank(self, face):
        names = list(self.categories)
        if self.category(face) not in names:
            return (-len(names), 0)
        return (-names.index(self.category(face)), self.tiebreaks[face])

    def earned(self, face):
        names = [self.category(face)] + ["G"] * (self.category(face) in self.group)
        return names + [a.prize for a in self.awards if face in a.faces for _ in range(a.count)]

    def gone(self, holders):
        return {p.name for p, held in zip(self.prizes, holders) if len(held) >= p.stock}

    def give(self, prize, held, seat, face):
        if prize.contest.startswith("contested"):
            own = [self.rank(entry[1]) for entry in held if entry[0] == seat]
            if own and prize.contest == "contested best" and own[0] >= self.rank(face):
                return held
            return tuple(entry for entry in held if entry[0] != seat) + ((seat, face),)
        if len(held) < prize.stock:
            return held + (seat,) if prize.contest else tuple(sorted(held + (seat,)))
        others = [i for i, holder in enumerate(held) if holder != seat]
        if prize.contest == "stolen" and others:
            return held[:others[-1]] + held[others[-1] + 1:] + (seat,)
        return held

    def throw(self, holders, seat, face):
        after = []
        for prize, held in zip(self.prizes, holders):
            for _ in range(self.earned(face).count(prize.name)):
                held = self.give(prize, held, seat, face)
            while face in self.sweeps and len(held) < prize.stock:
                held = self.give(prize, held, seat, face)
            after.append(held)
        return tuple(after)


@dataclass
class Listing:
    """`means` maps a figure's name to its mean; `lengths` a length to its chance."""

    table: Table
    means: dict = field(default_factory=lambda: defaultdict(int))
    lengths: dict = field(default_factory=lambda: defaultdict(int))
    ends: dict = field(default_factory=lambda: defaultdict(int))

    def count_ends(self):
        table = self.table
        for holders, chance in self.ends.items():
            lucky = set()
            for prize, held in zip(table.prizes, holders):
                if held and prize.contest.startswith("contested"):
                    seat, face = max(held, key=lambda entry: table.rank(entry[1]))
                    self.means["won_by", prize.name, table.category(face)] += chance
                    held = (seat,)
                self.means["left_over", prize.name] += chance * (prize.stock - len(held))
                self.means["runs_out", prize.name] += chance * (len(held) == prize.stock)
                for seat in held:
                    lucky.add(seat)
                    self.means["share", seat, prize.name] += chance
                    self.means["worth", seat] += chance * prize.worth
            for seat in set(range(table.players)) - lucky:
                self.means["nothing", seat] += chance


def outcome(table, state, seat, face):
    """The next state (None for its laps once play is over), what ran out, what was waited for."""
    holders = table.throw(state.holders, seat, face)
    before, after = table.gone(state.holders), table.gone(holders)
    laps_to_go, waited, over = state.laps_to_go, set(), face in table.sweeps
    if not over and laps_to_go is None and table.stop[1](face, after):
        waited = set() if table.stop[1](face, before) else after - before
        over = table.overtime is None
        laps_to_go = None if over else table.overtime + 1
    if laps_to_go is not None and seat == table.players - 1:
        laps_to_go -= 1
    return State(holders, laps_to_go), over or laps_to_go == 0, after - before, waited


def list_in_full(table, most_states=300, most_throws=400):
    """Exact with `laps`; without, in floating point until next to nothing is left. Else None."""
    total = sum(table.weights.values())
    one = 1.0 if table.laps is None else Fraction(1)
    listing, outcomes = Listing(table), {}
    states = {State(((),) * len(table.prizes), None): one}
    for number in range(1, most_throws):
        seat, following = (number - 1) % table.players, defaultdict(int)
        for state, chance in states.items():
            for face, weight in table.weights.items():
                if (state, seat, face) not in outcomes:
                    outcomes[state, seat, face] = outcome(table, state, seat, face)
                after, over, ran_out, waited = outcomes[state, seat, face]
                share = chance * weight / total
                for name in ran_out:
                    listing.means["throws_to_run_out", name] += share * number
                for name in waited:
                    listing.means["waited_for", name] += share
                listing.means["swept"] += share * (face in table.sweeps)
                if over or number == (table.laps or 0) * table.players:
                    listing.means["cut_short"] += share * (not over)
                    listing.lengths[number] += share
                    listing.ends[after.holders] += share
                else:
                    following[after] += share
        states = following
        if sum(states.values()) < 1e-15:
            listing.count_ends()
            return listing
        if len(states) > most_states:
            break
    return None
