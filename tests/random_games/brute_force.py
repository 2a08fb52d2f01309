"""The odds of a random game, from playing out every ordered throw."""

from collections import Counter
from dataclasses import dataclass, field, replace

from . import meanings as m


@dataclass(frozen=True)
class Scope:
    throw: object
    pick: object
    locals: dict = field(default_factory=dict)
    it: object = None

    def but(self, **changes):
        return replace(self, **changes)

    def read(self, name):
        return self.locals[name]() if name in self.locals else self.throw.values[name]()


class Throw:
    """One throw of the game. A name's dice fall when it is first read."""

    def __init__(self, game, pick):
        self.game = game
        self.scope = Scope(self, pick)
        self.category = m.once(self.first_category)
        self.values = {s.name: m.once(lambda s=s: self.work_out(s)) for s in game.statements}

    def work_out(self, statement):
        if statement.word == "draw":
            return self.draw(statement)
        if statement.word in ("category", "group"):
            return self.category() in (statement.detail or [statement.name])
        if statement.word == "roll" and len(statement.line.parts) == 2:
            return self.repeat(statement)
        return statement.line.parts[0](self.scope)

    def earlier_draws(self, statement):
        draws = [s for s in self.game.having("draw") if s.detail == statement.detail]
        return draws[:draws.index(statement)]

    def draw(self, statement):
        balls = Counter(self.values[statement.detail]())
        for earlier in self.earlier_draws(statement):
            balls.subtract(self.values[earlier.name]())
        count = statement.line.parts[0](self.scope)
        m.require(count <= sum(balls.values()))
        drawn = []
        while len(drawn) < count:
            drawn.append(self.scope.pick(balls))
            balls[drawn[-1]] -= 1
        return tuple(drawn)

    def attempts(self, statement):
        """The chances of one attempt's results that stand, and of those that do not."""
        dice, test = statement.line.parts

        def attempt(pick):
            scope = self.scope.but(pick=pick)
            pool = m.ascending(dice(scope))
            return pool, statement.detail == 1 or test(scope.but(locals={
                statement.name: lambda: pool}))
        stand, fall = {}, {}
        for result, chance in m.chances(attempt).items():
            pool, stands = (result, True) if result is m.FAILED else result
            (stand if stands else fall)[pool] = chance
        return stand, fall

    def repeat(self, statement):
        stand, fall = self.attempts(statement)
        pick = self.scope.pick
        if statement.detail is None:
            return m.unless_failed(pick(m.require(stand, stand)))
        for _ in range(statement.detail):
            if pick({True: sum(stand.values()), False: sum(fall.values())}):
                return m.unless_failed(pick(stand))
        return pick(fall)

    def first_category(self):
        taken = (s.name for s in self.game.having("category") if s.line.parts[0](self.scope))
        return next(taken, "rest" if self.game.having("otherwise") else "(none)")

    def net(self):
        pays = [s.line.parts[1] for s in self.game.having("category") if s.line.parts[1:]
                and self.category() == s.name]
        pays += [s.line.parts[0] for s in self.game.having("payout")]
        return sum(part(self.scope) for part in pays) - sum(
            s.line.parts[0](self.scope) for s in self.game.having("stake"))

    def is_kept(self):
        verdicts = [m.attempt(s.line.parts[0], self.scope) for s in self.game.having("given")]
        return False not in verdicts and m.require(m.FAILED not in verdicts, True)


def distribution(game, question):
    def experiment(pick):
        throw = Throw(game, pick)
        return question(throw) if throw.is_kept() else None
    result = m.chances(experiment)
    kept = 1 - result.pop(None, 0)
    m.require(kept > 0 and m.FAILED not in result)
    return {value: chance / kept for value, chance in result.items()}


def check_unread_faults(game):
    def is_impossible(throw, statement):
        if statement.word == "roll":
            return not throw.attempts(statement)[0]
        taken = sum(s.line.parts[0](throw.scope)
                    for s in throw.earlier_draws(statement) + [statement])
        return taken > sum(throw.values[statement.detail]().values())
    for statement in game.having("roll", "draw"):
        if statement.word == "draw" or (statement.line.parts[1:] and statement.detail is None):
            m.require(True not in m.chances(
                lambda pick: is_impossible(Throw(game, pick), statement)))


def moments(chances):
    mean = sum(value * chance for value, chance in chances.items())
    return {"mean": str(mean),
            "variance": str(sum((value - mean) ** 2 * p for value, p in chances.items()))}


def show(name, chances):
    is_number = not isinstance(next(iter(chances)), (bool, str, tuple))
    return {"name": name, **(moments(chances) if is_number else {"mean": None, "variance": None}),
            "values": [{"value": m.written(value, quoted=False), "probability": str(chance)}
                       for value, chance in sorted(chances.items())]}


def net(chances):
    sides = {"ahead": 1, "even": 0, "behind": -1}
    return {**moments(chances), **{
        key: str(sum(p for value, p in chances.items() if (value > 0) - (value < 0) == side))
        for key, side in sides.items()}}


def odds(game):
    """The part of the odds document that it knows. It may raise Fault or TooLarge."""
    def of(statement):
        return distribution(game, lambda throw: throw.values[statement.name]())

    def chance(name, probability):
        return {"name": name, "probability": str(probability)}
    check_unread_faults(game)
    taken = distribution(game, lambda throw: throw.category())
    names = [s.name for s in game.having("category", "otherwise")]
    names += ["(none)"] if names and "(none)" in taken else []
    has_money = game.having("payout", "stake") or any(
        s.line.parts[1:] for s in game.having("category"))
    return {"categories": [chance(name, taken.get(name, 0)) for name in names],
            "groups": [chance(s.name, of(s).get(True, 0)) for s in game.having("group")],
            "events": [chance(s.name, of(s).get(True, 0)) for s in game.having("event")],
            "shows": [show(s.name, of(s)) for s in game.having("show")],
            "net": net(distribution(game, Throw.net)) if has_money else None}
