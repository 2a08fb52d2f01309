"""Random small plays. Each expression carries both its text and its meaning in Python."""

import itertools
import math
import operator
import random
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Callable

TOTAL = "tally"  # the running total
URN = "bag"
CAP = 3  # of the running total, where the questions need its values
DICE = {"d2": [1, 2], "d3": [1, 2, 3], "d4": [1, 2, 3, 4], "bent": [0, 0, 0, 1, 1, 2, 2]}
PREAMBLE = ["die bent = {0: 3, 1: 2, 2: 2}", "let wrap(x, n) = x % n"]


class Fault(Exception):
    pass


FAULT = "?"  # as the value of a name, which is how `advise` writes it


@dataclass
class Expression:
    text: str
    meaning: Callable  # of a dictionary from names to values
    dice: tuple = ()  # those written in it, each as a name in that dictionary and its faces

    def __str__(self):
        return self.text


@dataclass(eq=False)
class Step:
    word: str
    text: str
    name: str = ""
    parts: dict = field(default_factory=dict)
    blocks: list = field(default_factory=list)
    line: int = 0


@dataclass
class Play:
    steps: list
    urn: tuple
    shows: list
    events: list
    tallied: Expression = None  # what is added to twice the running total, in one more show
    only_grows: bool = True
    given: Expression = None
    aim: Expression = None  # its bounded part
    aim_per_tally: int = 0
    minimises: bool = False
    strategies: list = field(default_factory=list)  # each a name, a pick and a condition

    def __str__(self):
        lines = [*PREAMBLE, f"urn {URN} = {list(self.urn)}", "play"]

        def write(steps, depth):
            for step in steps:
                lines.append("  " * depth + step.text)
                step.line = len(lines)
                for index, block in enumerate(step.blocks):
                    if index > 0 and block:
                        lines.append("  " * depth + "else")
                    write(block, depth + 1)
                lines.extend(["  " * depth + "end"] if step.blocks else [])
        lines.extend([f"  track {TOTAL} = 0"] if self.tallied else [])
        write(self.steps, 1)
        lines.append("end")
        lines += [f"show {show} as show{i}" for i, show in enumerate(self.shows)]
        lines += [f"event event{i} when {event}" for i, event in enumerate(self.events)]
        if self.tallied:
            lines.append(f"show 2 * {TOTAL} + {self.tallied} as tallied")
            lines += [f"show min({TOTAL}, {CAP}) as capped"] * self.only_grows
        lines += [f"given {self.given}"] if self.given else []
        if self.aim:
            per_tally = f" + {self.aim_per_tally} * {TOTAL}" if self.aim_per_tally else ""
            lines.append(f"{'minimise' if self.minimises else 'maximise'} {self.aim}{per_tally}")
        lines += [f"strategy {name} = {pick}" + (f" when {when}" if when else "")
                  for name, pick, when in self.strategies]
        return "\n".join(lines) + "\n"


def constant(value):
    return Expression(str(value).lower(), lambda _: value)


def read(name):
    def meaning(values):
        if values[name] is FAULT:
            raise Fault
        return values[name]
    return Expression(name, meaning)


def lazy(form, meaning, *parts):
    """The meaning takes the dictionary, and then the meanings of the parts."""
    meanings = [part.meaning for part in parts]
    return Expression(form.format(*parts), lambda values: meaning(values, *meanings),
                      sum((part.dice for part in parts), ()))


def made(form, function, *parts):
    return lazy(form, lambda values, *meanings: function(*[m(values) for m in meanings]), *parts)


def element(items, index):
    if not 1 <= index <= len(items):
        raise Fault
    return items[index - 1]


def pool(faces):
    return tuple(sorted(faces))


def without(faces, others):
    return pool((Counter(faces) - Counter(others)).elements())


class Maker:
    """A scope maps each name to its kind: number, condition, list (of two), pool or counter."""

    def __init__(self, seed, chooses):
        self.random = random.Random(seed)
        self.chooses = chooses
        self.numbers = itertools.count(1)
        self.has_total = self.chance(0.45)
        self.only_grows = self.chance(0.7)
        self.has_faults = self.chance(0.15)
        self.has_two_players = chooses and self.chance(0.4)
        self.is_finite = self.chance(0.3)  # so that the questions may read a counter in any way
        self.tracks = set()
        self.counters = {}  # more running totals, each with its sign; only the questions read them
        self.strategies = []
        self.steps_left = self.random.randint(4, 10)

    def chance(self, share):
        return self.random.random() < share

    def pick(self, *items):
        return self.random.choice(items)

    def small(self, low=0, high=3):
        return constant(self.random.randint(low, high))

    def new_name(self, stem):
        return f"{stem}{next(self.numbers)}"

    def name_in(self, scope, *kinds):
        """Later names are the likelier, so that what has just been rolled or chosen is read."""
        names = [name for name in scope if scope[name] in kinds]
        weights = [1.6 ** index for index in range(len(names))]
        return self.random.choices(names, weights)[0] if names else None

    def die(self):
        text, name = self.pick(*DICE), self.new_name("#")
        return Expression(text, lambda values: values[name], ((name, DICE[text]),))

    def handful(self, count=None):
        """Some dice, as a pool. A count is an expression from 0 to 2."""
        text = self.pick("d2", "d3", "bent")
        names = [self.new_name("#") for _ in range(2 if count else self.pick(1, 1, 2))]
        count = count or constant(len(names))
        return Expression(f"(({count}) of {text})",
                          lambda values: pool(values[n] for n in names[:count.meaning(values)]),
                          count.dice + tuple((name, DICE[text]) for name in names))

    def number(self, scope, depth=2, dice=False, sound=False):
        if depth == 0 or self.chance(0.3):
            return self.simple_number(scope, dice, sound)
        a, b = (self.number(scope, depth - 1, dice, sound) for _ in range(2))
        if self.chance(0.2):
            return lazy("(if {} then {} else {})", lambda v, c, a, b: a(v) if c(v) else b(v),
                        self.condition(scope, depth - 1, dice, sound), a, b)
        return made(*self.pick(("({} + {})", operator.add), ("({} + {})", operator.add),
                               ("({} - {})", operator.sub), ("({} * {})", operator.mul),
                               ("min({}, {})", min), ("max({}, {})", max)), a, b)

    def simple_number(self, scope, dice, sound):
        name = self.name_in(scope, "number", "list", "pool", "counter")
        if dice and self.chance(0.25):
            return made("({} + 0)", int, self.die())
        if name is None or self.chance(0.15):
            return self.small()
        if scope[name] == "number":
            return read(name)
        if scope[name] == "counter":
            return self.about_counter(name, {n: k for n, k in scope.items() if k != "counter"})
        may_fail = self.has_faults and not sound and self.chance(0.4)
        if scope[name] == "list":
            index = self.number(scope, 0) if may_fail else self.index(scope, sound)
            return made("{}[{}]", element, read(name), index)
        if may_fail:
            return made("{}.max", lambda faces: element(faces, len(faces)), read(name))
        return made(*self.pick(("{}.sum", sum), ("({} + 0)", sum), ("{}.size", len),
                               ("{}.count(1)", lambda faces: faces.count(1)),
                               ("{}.distinct", lambda faces: len(set(faces)))), read(name))

    def about_counter(self, name, scope):
        """Nothing here tells its values apart once they are past the cap."""
        sign = self.counters[name]
        bound = made("({} * {})", operator.mul, constant(sign), self.small() if self.chance(0.5)
                     else self.bounded(self.number(self.sound(scope), 0)))
        if self.chance(0.4):
            nearer = min if sign > 0 else max
            return made(nearer.__name__ + "({}, {})", nearer, read(name), bound)
        sides = self.random.sample([read(name), bound], 2)
        return made("(if {} then 2 else 0)", lambda holds: 2 * holds, self.comparison(*sides))

    def counter(self):
        name, sign = self.new_name("t"), self.pick(1, 1, -1)
        first = made("{} + 0", int, self.pick(constant(0), self.small(-2, 3), self.die()))
        self.counters[name] = sign
        return Step("set", f"track {name} = {first}", name, {"value": first})

    def count(self, scope):
        name = self.pick(*self.counters)
        sign, amount = self.counters[name], self.bounded(self.number(self.sound(scope), 0, True))
        sign = self.pick(sign, sign, sign, -sign) if self.is_finite else sign
        most = math.inf if self.is_finite else CAP + 1
        value = made("{} + {}" if sign > 0 else "{} - {}",
                     lambda old, more: sign * min(most, sign * old + more), read(name), amount)
        return Step("set", f"set {name} = {value}", name, {"value": value})

    def comparison(self, left, right):
        return made(*self.pick(("({} = {})", operator.eq), ("({} != {})", operator.ne),
                               ("({} < {})", operator.lt), ("({} >= {})", operator.ge)),
                    left, right)

    def index(self, scope, sound=False):
        if self.chance(0.55):
            return self.small(1, 2)
        return made("({} % 2 + 1)", lambda x: x % 2 + 1, self.number(scope, 0, sound=sound))

    def bounded(self, number):
        return made(*self.pick(("({} % 3)", lambda x: x % 3), ("wrap({}, 4)", lambda x: x % 4),
                               ("max(0, min(3, {}))", lambda x: max(0, min(3, x)))), number)

    def condition(self, scope, depth=1, dice=False, sound=False):
        name = self.name_in(scope, "condition")
        if name and self.chance(0.25):
            return read(name) if self.chance(0.5) else made("(not {})", operator.not_, read(name))
        if depth > 0 and self.chance(0.25):
            return lazy(*self.pick(("({} and {})", lambda v, a, b: a(v) and b(v)),
                                   ("({} or {})", lambda v, a, b: a(v) or b(v))),
                        *(self.condition(scope, depth - 1, dice, sound) for _ in range(2)))
        return self.comparison(
            self.number(scope, depth, dice, sound),
            self.small(1, 2) if self.chance(0.7) else self.number(scope, 0, dice, sound))

    def value(self, kind, scope):
        if kind == "number":
            return self.bounded(self.number(scope, dice=True))
        if kind == "condition":
            return self.condition(scope, dice=True)
        if kind == "list":
            return made("[{}, {}]", lambda *items: items,
                        *(self.bounded(self.number(scope, 0, True)) for _ in range(2)))
        names = [self.name_in(scope, "pool") for _ in range(2)]
        a, b = (read(name) if name and self.chance(0.7) else self.handful() for name in names)
        return made(*self.pick(("{}.with({}).highest(3)", lambda a, b: pool(a + b)[-3:]),
                               ("{}.with({}).lowest(2)", lambda a, b: pool(a + b)[:2]),
                               ("{}.without({})", without)), a, b)

    def track(self, scope):
        kind = self.pick("number", "number", "number", "condition", "list", "pool")
        name = self.new_name(kind[0])
        if self.chance(0.25):
            first = self.value(kind, scope)
        elif kind == "pool":
            first = self.pick(self.handful(), Expression(URN, lambda values: values["#full"]))
        else:
            first = {"number": self.small(), "condition": constant(self.chance(0.5)),
                     "list": Expression("[0, 1]", lambda _: (0, 1))}[kind]
        self.tracks.add(name)
        scope[name] = kind
        return Step("set", f"track {name} = {first}", name, {"value": first})

    def let(self, scope):
        kind = self.pick("number", "number", "condition", "pool")
        name, value = self.new_name("x"), self.value(kind, scope)
        scope[name] = kind
        return Step("set", f"let {name} = {value}", name, {"value": value})

    def change(self, scope):
        name = self.pick(*(name for name in scope if name in self.tracks))
        parts = {"value": self.value(scope[name], scope)}
        if self.has_total and self.chance(0.35):
            amount = self.bounded(self.number(self.sound(scope), 1, True, True))
            sign = 1 if self.only_grows else self.pick(1, -1)
            name, parts = TOTAL, {"gain": made("{}", lambda x: sign * x, amount)}
            text = f"set {TOTAL} = {TOTAL} {'+' if sign > 0 else '-'} {amount}"
        elif scope[name] == "list" and self.chance(0.8):
            parts = {"index": self.index(scope), "value": self.value("number", scope)}
            text = f"set {name}[{parts['index']}] = {parts['value']}"
        else:
            if scope[name] == "number" and self.chance(0.6):
                parts["value"] = self.bounded(
                    made("({} + {})", operator.add, read(name), self.number(scope, 1, True)))
            text = f"set {name} = {parts['value']}"
        if self.chance(0.3):
            parts["when"] = self.condition(scope, dice=True)
            text += f" when {parts['when']}"
        return Step("set", text, name, parts)

    def sound(self, scope):
        """The names that cannot be a fault."""
        return {} if self.has_faults else scope

    def roll(self, scope):
        name = self.new_name("r")
        count = made("{} % 3", lambda x: x % 3, self.number(scope, 0, True))
        value = self.handful(count if self.chance(0.2) else None)
        scope[name] = "pool"
        return Step("set", f"roll {name} = {value}", name, {"value": value})

    def draw(self, scope):
        pools = [name for name in self.sound(scope) if name in self.tracks
                 and scope[name] == "pool"]
        source, name, count = self.pick(URN, *pools, *pools), self.new_name("c"), self.small(1, 2)
        if source != URN and self.chance(0.9):
            count = made("(min({}, {}.size))", lambda n, p: min(n, len(p)), count, read(source))
        scope[name] = "pool"
        return Step("draw", f"draw {name} = {count} from {source}", name,
                    {"count": count, "source": source})

    def choose(self, scope, in_loop):
        name, faces = self.new_name("m"), self.name_in(scope, "pool")
        source = read(faces) if faces and self.chance(0.6) else self.pick(
            self.handful(), self.value("list", scope), Expression("[2, 0, 1]", lambda _: (2, 0, 1)),
            Expression("[1, 2]", lambda _: (1, 2)), Expression("0..2", lambda _: (0, 1, 2)))
        parts = {"from": source}
        if self.chance(0.35):
            parts["sizes"] = self.pick(
                Expression("any", lambda _: range(99)), Expression("any", lambda _: range(99)),
                Expression("1..2", lambda _: (1, 2)),
                made("({} % 2)", lambda x: [x % 2], self.number(scope, 0, True)))
        text = f"choose {name}{' = ' + parts['sizes'].text if 'sizes' in parts else ''}"
        text += f" from {source}"
        inner = {**scope, name: "pool" if "sizes" in parts else "number"}
        if self.chance(0.25):
            parts["where"] = self.condition(inner, 0)
            text += f" where {parts['where']}"
        if self.has_two_players and self.chance(0.8):
            parts["by"] = self.index(scope) if self.chance(0.8) else made("d2", int, Expression(
                "", lambda values: values["#" + name], (("#" + name, [1, 2]),)))
            text += f" by {parts['by']}"
        if in_loop and self.chance(0.8 if "where" in parts else 0.3):
            parts["else leave"] = True
            text += " else leave"
        if source.text in ("[2, 0, 1]", "0..2") and "sizes" not in parts:
            for _ in range(self.pick(0, 0, 1, 1, 2)):
                pick = made("{} % 3", lambda x: x % 3, self.number(scope, 1, True))
                self.strategies.append((name, pick, self.pick(None, *[self.condition(scope)] * 2)))
        scope.update(inner)
        return Step("choose", text, name, parts)

    def repeat(self, scope, depth):
        open_ended = () if self.is_finite else ("for ever", "until", "while")
        form, inner = self.pick("times", "times", "for", *open_ended), dict(scope)
        if form == "times":
            count = self.small(2, 3) if self.chance(0.7) else self.value("number", scope)
            step = Step("count", f"repeat {count} times", "",
                        {"list": made("{}", lambda n: (0,) * n, count)})
        elif form == "for":
            name, items = self.new_name("i"), self.value("list", scope)
            step = Step("count", f"repeat for {name} in {items}", name, {"list": items})
            inner[name] = "number"
        elif form == "for ever":
            step = Step("repeat", "repeat")
        else:
            test = self.condition(scope, dice=True)
            until = test if form == "until" else made("{}", operator.not_, test)
            step = Step("repeat", f"repeat {form} {test}", "", {"until": until})
        body = self.block(inner, depth + 1, True)
        if step.word == "repeat" and self.chance(0.9):
            lucky = made("{} = 2", lambda face: face == 2, self.die())
            body.append(Step("leave", f"leave when {lucky}", "", {"when": lucky})
                        if self.chance(0.8) else self.leave(inner))
        step.blocks = [body]
        return step

    def leave(self, scope):
        when = self.condition(scope, dice=True)
        return Step("leave", f"leave when {when}", "", {"when": when})

    def branch(self, scope, depth, in_loop):
        test = self.condition(scope, dice=True)
        blocks = [self.block(dict(scope), depth + 1, in_loop) if wanted else []
                  for wanted in (True, self.chance(0.5))]
        blocks[0] += [Step("leave", "leave")] * (in_loop and self.chance(0.2))
        return Step("if", f"if {test}{self.pick('', ' then')}", "", {"test": test}, blocks)

    def block(self, scope, depth, in_loop):
        makers = [(self.change, 4), (self.roll, 2), (self.draw, 0.8), (self.let, 0.7),
                  (self.track, 0.4), (self.leave, 1 * in_loop),
                  (self.count, 5 * bool(self.counters)),
                  (lambda s: self.choose(s, in_loop), 4 * self.chooses),
                  (lambda s: self.repeat(s, depth), (8, 1, 0.3, 0)[depth]),
                  (lambda s: self.branch(s, depth, in_loop), (1, 1.5, 0.5, 0)[depth])]
        steps = []
        for _ in range(self.random.randint(1, 3)):
            self.steps_left -= 1
            if self.steps_left >= 0:
                steps.append(self.random.choices(*zip(*makers))[0](scope))
        return steps + [self.change(scope)]

    def play(self):
        scope = {}
        steps = [self.track(scope) for _ in range(self.pick(1, 2, 2, 3))]
        steps += [self.counter() for _ in range(self.pick(0, 0, 1, 2) or 2 * self.is_finite)]
        steps += self.block(scope, 0, False)
        kept = {name: kind for name, kind in scope.items() if name in self.tracks}
        kept.update(dict.fromkeys(self.counters, "number" if self.is_finite else "counter"))
        play = Play(steps, pool(self.pick(1, 2, 3) for _ in range(self.pick(4, 6, 8))),
                    [self.number(names) for names in (kept, scope)], [self.condition(kept)],
                    only_grows=self.only_grows, strategies=self.strategies)
        play.tallied = self.number(self.sound(kept), 1) if self.has_total else None
        play.given = self.condition(self.sound(kept), 0) if self.chance(0.15) else None
        if self.chooses:
            play.aim, play.minimises = self.number(self.sound(kept)), self.chance(0.4)
            play.aim_per_tally = self.pick(0, 1, 1, -2) * self.has_total
            if not play.aim_per_tally and self.chance(0.3):
                play.aim = self.condition(self.sound(kept))
        return play


def play_of_chance(seed):
    return Maker(seed, False).play()


def play_with_choices(seed):
    """One with a `choose`, so that its aim means something."""
    attempts = (Maker(f"{seed} {attempt}", True).play() for attempt in itertools.count())
    return next(play for play in attempts if "choose" in str(play))


def falls(*expressions):
    """Each way in which the dice of the expressions can fall, with its chance."""
    dice = dict(die for expression in expressions for die in expression.dice)
    ways = Counter(itertools.product(*dice.values()))
    return [(dict(zip(dice, faces)), Fraction(count, ways.total()))
            for faces, count in ways.items()]


def shrink(play, still_fails):
    """Takes out every step and question that the failure does not need."""
    def shrink_list(items):
        for index in reversed(range(len(items))):
            item = items.pop(index)
            if not still_fails(play):
                items.insert(index, item)
                for block in getattr(item, "blocks", []):
                    shrink_list(block)
    for items in (play.shows, play.events, play.strategies, play.steps):
        shrink_list(items)
