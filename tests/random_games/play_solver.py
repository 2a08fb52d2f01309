"""The brute force for plays: every position with every name in force, solved in fractions."""

import heapq
import itertools
import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

from .plays import CAP, FAULT, URN, Expression, Fault, falls, pool, read, without

MOST_POSITIONS = 1500
MOST_WORK = 100_000
MOST_POLICIES = 64


class TooLarge(Exception):
    pass


class Endless(Exception):
    pass


class Undecided(Exception):
    """A player can go on for ever, and only a finer test would tell whether that always loses."""


@dataclass
class Position:
    values: dict
    moves: list = field(default_factory=list)  # each a chance, a gain of the total and a target
    options: list = None  # of a choice, one for each move
    player: int = 1
    step: object = None


def expressions(step):
    return [part for part in step.parts.values() if isinstance(part, Expression)]


def value_or_fault(expression, values):
    try:
        return expression.meaning(values)
    except Fault:
        return FAULT


class Graph:
    """A place is a function from the values to what can come next: chance, gain, place, values."""

    def __init__(self, play):
        self.play = play
        self.names, self.numbers, self.positions, self.waiting = {}, {}, [], []
        self.choices = {}
        names = ["#full", URN]
        self.end = self.place(names + [step.name for step in play.steps if not step.blocks], None)
        start = self.link(play.steps, names, self.end, None)
        self.reach(start, {"#full": play.urn, URN: play.urn})
        while self.waiting:
            self.expand(*self.waiting.pop())

    def place(self, names, follow):
        def place(values):
            return follow(values)
        self.names[place] = list(names)
        return place

    def link(self, steps, names, after, way_out):
        if not steps:
            return after
        step = steps[0]
        later = names + [step.name] * (not step.blocks)
        after = self.link(steps[1:], later, after, way_out)
        follow = getattr(self, "link_" + step.word)(step, names, after, way_out)
        return self.with_dice(names, expressions(step), follow)

    def with_dice(self, names, parts, follow):
        ways = falls(*parts)
        return self.place(names, lambda values: [
            (chance * share, *rest) for dice, chance in ways
            for share, *rest in follow({**values, **dice})])

    def link_set(self, step, _names, after, _way_out):
        def follow(values, parts=step.parts):
            if "when" in parts and not parts["when"].meaning(values):
                return [(1, 0, after, values)]
            if "gain" in parts:
                return [(1, parts["gain"].meaning(values), after, values)]
            value = value_or_fault(parts["value"], values)
            if "index" in parts:
                index, old = parts["index"].meaning(values), read(step.name).meaning(values)
                value = FAULT if value is FAULT else (*old[:index - 1], value, *old[index:])
            return [(1, 0, after, {**values, step.name: value})]
        return follow

    def link_draw(self, step, _names, after, _way_out):
        def follow(values, source=step.parts["source"]):
            hands = Counter(
                itertools.combinations(values[source], step.parts["count"].meaning(values)))
            if not hands:
                raise Fault
            return [(Fraction(ways, hands.total()), 0, after,
                     {**values, step.name: hand, source: without(values[source], hand)})
                    for hand, ways in hands.items()]
        return follow

    def link_leave(self, step, _names, after, way_out):
        when = step.parts.get("when")
        return lambda values: [(1, 0, after if when and not when.meaning(values) else way_out,
                                values)]

    def link_if(self, step, names, after, way_out):
        yes, no = (self.link(block, names, after, way_out) for block in step.blocks)
        return lambda values: [(1, 0, yes if step.parts["test"].meaning(values) else no, values)]

    def link_repeat(self, step, names, after, _way_out):
        until = step.parts.get("until")

        def follow(values):
            return [(1, 0, after if until and until.meaning(values) else body, values)]
        head = self.with_dice(names, expressions(step), follow)
        body = self.link(step.blocks[0], names, head, after)
        return lambda values: [(1, 0, head, values)]

    def link_count(self, step, names, after, _way_out):
        left = f"#left of {id(step)}"

        def follow(values):
            if not values[left]:
                return [(1, 0, after, values)]
            return [(1, 0, body, {**values, step.name: values[left][0], left: values[left][1:]})]
        head = self.place(names + [left], follow)
        body = self.link(step.blocks[0], names + [left, step.name], head, after)
        return lambda values: [(1, 0, head, {**values, left: step.parts["list"].meaning(values)})]

    def link_choose(self, step, names, after, way_out):
        parts = step.parts
        choice = self.place(names + ["#options", "#player"], None)
        self.choices[choice] = step, after

        def by_strategy(values, pick):
            picks = [(chance, pick.meaning({**values, **dice})) for dice, chance in falls(pick)]
            if any(option not in values["#options"] for _, option in picks):
                raise Fault
            return [(chance, 0, after, {**values, step.name: option}) for chance, option in picks]

        def follow(values):
            options = parts["from"].meaning(values)
            if "sizes" in parts:
                sizes = parts["sizes"].meaning(values)
                options = sorted(pool(some) for size in range(len(options) + 1) if size in sizes
                                 for some in itertools.combinations(options, size))
            options = tuple(option for option in dict.fromkeys(options) if "where" not in parts
                            or parts["where"].meaning({**values, step.name: option}))
            if not options:
                if "else leave" not in parts:
                    raise Fault
                return [(1, 0, way_out, values)]
            values = {**values, "#options": options}
            for name, pick, when in reversed(self.play.strategies):
                if name == step.name and (when is None or when.meaning(values)):
                    return by_strategy(values, pick)
            player = parts["by"].meaning(values) if "by" in parts else 1
            return [(1, 0, choice, {**values, "#player": player})]
        return follow

    def key(self, place, values):
        return place, tuple(values.get(name) for name in self.names[place])

    def reach(self, place, values):
        key = self.key(place, values)
        if key not in self.numbers:
            if len(self.positions) == MOST_POSITIONS:
                raise TooLarge
            self.numbers[key] = len(self.positions)
            self.positions.append(Position({name: values[name] for name in self.names[place]
                                            if name in values}))
            self.waiting.append((place, self.positions[-1]))
        return self.numbers[key]

    def expand(self, place, position):
        values = position.values
        if place in self.choices:
            position.step, after = self.choices[place]
            position.options, position.player = values["#options"], values["#player"]
            position.moves = [(1, 0, self.reach(after, {**values, position.step.name: option}))
                              for option in position.options]
        elif place is not self.end:
            moves = Counter()
            for chance, gain, target, changed in place(values):
                moves[gain, self.reach(target, changed)] += chance
            position.moves = [(chance, *move) for move, chance in moves.items()]


def needed_first(rows):
    order, seen = [], set()
    for root in rows:
        stack = [] if root in seen else [(root, iter(rows[root]))]
        seen.add(root)
        while stack:
            other = next((other for other in stack[-1][1] if other not in seen), None)
            if other is None:
                order.append(stack.pop()[0])
            else:
                seen.add(other)
                stack.append((other, iter(rows[other])))
    return order


def solve(rows, constants):
    """The x for which x[i] = constants[i] + the sum of rows[i][j] * x[j], by elimination."""
    order = needed_first(rows)
    rank = {unknown: index for index, unknown in enumerate(order)}
    reduced, work = [], 0
    for index, unknown in enumerate(order):
        row = {rank[other]: share for other, share in rows[unknown].items()}
        constant, earlier = constants.get(unknown, 0), sorted(j for j in row if j < index)
        while earlier:
            first = heapq.heappop(earlier)
            share, (its_row, its_constant) = row.pop(first), reduced[first]
            constant += share * its_constant
            for j, its_share in its_row.items():
                if j not in row and j < index:
                    heapq.heappush(earlier, j)
                row[j] = row.get(j, 0) + share * its_share
            work += len(its_row)
        if work > MOST_WORK:
            raise TooLarge
        if index in row:
            scale = 1 / (1 - Fraction(row.pop(index)))
            row, constant = {j: share * scale for j, share in row.items()}, constant * scale
        reduced.append((row, constant))
    found = {}
    for index in reversed(range(len(order))):
        row, constant = reduced[index]
        found[order[index]] = constant + sum(share * found[order[j]] for j, share in row.items())
    return found


class Solution:
    def __init__(self, play):
        self.play, self.positions = play, Graph(play).positions
        self.choices = [i for i, position in enumerate(self.positions) if position.options]
        self.sign = -1 if play.minimises else 1
        self.policy = self.policy_that_ends()
        if self.choices:
            self.improve()

    def trap(self, is_free=lambda gain: True):
        """The positions among which play can be kept for ever, on moves that are free."""
        kept = {i for i, position in enumerate(self.positions) if position.moves}
        while lost := {i for i in kept if not (any if self.positions[i].options else all)(
                target in kept and is_free(gain) for _, gain, target in self.positions[i].moves)}:
            kept -= lost
        return kept

    def policy_that_ends(self):
        if not self.trap():
            return dict.fromkeys(self.choices, 0)
        players = {self.positions[i].player for i in self.choices}
        if not players or not self.play.aim_per_tally or self.trap(lambda gain: gain == 0):
            raise Endless
        per_tally = self.sign * self.play.aim_per_tally
        if players != {1} or per_tally > 0 or not self.play.only_grows:
            raise Undecided
        policy = {i: 0 for i, position in enumerate(self.positions) if not position.moves}
        while nearer := {i: move for i, position in enumerate(self.positions) if i not in policy
                         for move, (_, _, to) in enumerate(position.moves) if to in policy}:
            policy.update(nearer)
        if len(policy) < len(self.positions):
            raise Endless
        return {i: policy[i] for i in self.choices}

    def moves(self, index, policy):
        moves = self.positions[index].moves
        return [moves[policy[index]]] if index in policy else moves

    def worths(self, policy):
        """The mean of the aim from each position, with the running total so far as 0."""
        rows, constants = {}, Counter()
        for index, position in enumerate(self.positions):
            rows[index] = Counter()
            for chance, gain, target in self.moves(index, policy):
                rows[index][target] += chance
                constants[index] += chance * gain * self.play.aim_per_tally
            if not position.moves:
                constants[index] = int(self.play.aim.meaning(position.values))
        return solve(rows, constants)

    def option_worths(self, index):
        return [self.worth[target] for _, _, target in self.positions[index].moves]

    def best_move(self, index):
        worths = self.option_worths(index)
        wants_most = (self.positions[index].player == 1) != self.play.minimises
        return worths.index(max(worths) if wants_most else min(worths))

    def improve(self):
        """Player 2 mends every mistake before player 1 mends any, until neither has one."""
        while True:
            self.worth = self.worths(self.policy)
            mistakes = [i for i in self.choices
                        if self.option_worths(i)[self.best_move(i)] != self.worth[i]]
            if not mistakes:
                break
            mistakes = [i for i in mistakes if self.positions[i].player == 2] or mistakes
            self.policy.update({i: self.best_move(i) for i in mistakes})
        self.policy = {i: self.best_move(i) for i in self.choices}

    def aim_by_every_policy(self):
        """None if there are too many to try, or one that never ends."""
        counts = {i: len(self.positions[i].options) for i in self.choices}
        if not counts or math.prod(counts.values()) > MOST_POLICIES or self.trap():
            return None

        def policies(player):
            own = [i for i in counts if self.positions[i].player == player]
            return [dict(zip(own, moves))
                    for moves in itertools.product(*(range(counts[i]) for i in own))]
        return self.sign * max(min(self.sign * self.worths({**first, **second})[0]
                                   for second in policies(2)) for first in policies(1))

    def visits(self, start, moves_of):
        """The mean number of visits to each state, and the moves into each."""
        arrivals, waiting = {start: []}, [start]
        while waiting:
            state = waiting.pop()
            for chance, gain, target in moves_of(state):
                waiting += [target] * (target not in arrivals)
                arrivals.setdefault(target, []).append((chance, gain, state))
        rows = {state: Counter() for state in arrivals}
        for state, moves in arrivals.items():
            for chance, _, source in moves:
                rows[state][source] += chance
        return solve(rows, {start: 1}), rows, arrivals

    def is_kept(self, index):
        position, given = self.positions[index], self.play.given
        return not position.moves and (given is None or given.meaning(position.values))

    def odds(self):
        """The chances of the events, the values of the shows, and the moments of `tallied`."""
        play = self.play
        visits, rows, arrivals = self.visits(0, lambda index: self.moves(index, self.policy))
        ends = {i: self.positions[i].values for i in visits if self.is_kept(i)}
        kept = Fraction(sum(visits[i] for i in ends))
        if kept == 0:
            raise Fault
        odds = {"events": [sum(visits[i] for i in ends if event.meaning(ends[i])) / kept
                           for event in play.events],
                "shows": defaultdict(Counter), "kept": kept}
        for (number, show), i in itertools.product(enumerate(play.shows), ends):
            odds["shows"][f"show{number}"][show.meaning(ends[i])] += visits[i] / kept
        if play.tallied:
            first = solve(rows, {i: sum(p * gain * visits[j] for p, gain, j in moves)
                                 for i, moves in arrivals.items()})
            second = solve(rows, {i: sum(p * gain * (gain * visits[j] + 2 * first[j])
                                         for p, gain, j in moves) for i, moves in arrivals.items()})
            added = {i: play.tallied.meaning(ends[i]) for i in ends}
            odds["mean"] = sum(2 * first[i] + added[i] * visits[i] for i in ends) / kept
            odds["variance"] = sum(4 * second[i] + 4 * added[i] * first[i]
                                   + added[i] ** 2 * visits[i] for i in ends) / kept \
                - odds["mean"] ** 2
        if play.tallied and play.only_grows:
            capped, _, _ = self.visits((0, 0), lambda state: [
                (chance, 0, (target, min(CAP, state[1] + gain)))
                for chance, gain, target in self.moves(state[0], self.policy)])
            for (i, total), chance in capped.items():
                if i in ends:
                    odds["shows"]["capped"][total] += chance / kept
        return odds
