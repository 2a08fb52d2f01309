"""What the language means, as plainly as it can be said: dice fall one at a time, in order.

A pool or a list is a tuple, and a record is a Card.
"""

import math
from collections import Counter, defaultdict, namedtuple
from fractions import Fraction

Card = namedtuple("Card", "r s")


class Fault(Exception):
    """The rules fail on this throw."""


class TooLarge(Exception):
    """There are too many throws to try."""


FAILED = object()


def attempt(function, *arguments):
    try:
        return function(*arguments)
    except Fault:
        return FAILED


def unless_failed(value):
    if value is FAILED:
        raise Fault
    return value


def chances(experiment, most=4000):
    """The distribution of experiment(pick), by running it once for each sequence of picks."""
    result = defaultdict(Fraction)
    waiting = [()]
    for _ in range(most):
        script, taken, chance = waiting.pop(), [], [1, 1]

        def pick(weights):
            options = [option for option, weight in weights.items() if weight]
            if len(taken) >= len(script):
                waiting.extend((*taken, other) for other in options[1:])
            taken.append(script[len(taken)] if len(taken) < len(script) else options[0])
            chance[0] *= weights[taken[-1]]
            chance[1] *= sum(weights.values())
            return taken[-1]

        value = attempt(experiment, pick)
        result[value] += Fraction(*chance)
        if not waiting:
            return dict(result)
    raise TooLarge


def once(function):
    kept = []

    def value():
        if not kept:
            kept.append(attempt(function))
        return unless_failed(kept[0])
    return value


def require(condition, value=None):
    if not condition:
        raise Fault
    return value


def whole(number, least):
    return int(require(number == math.floor(number) and number >= least, number))


def divide(a, b):
    return Fraction(a) / require(b != 0, b)


def remainder(a, b):
    return a - b * math.floor(divide(a, b))


def element(items, index):
    return items[whole(require(index <= len(items), index), 1) - 1]


def look_up(table, key):
    return table[require(key in table, key)]


def ascending(pool):
    return tuple(sorted(pool))


def descending(pool):
    return ascending(pool)[::-1]


def shape(pool):
    return descending(Counter(pool).values())


def run(pool):
    lengths = (n for n in range(len(pool) + 1) for start in pool
               if start == math.floor(start) and all(start + i in pool for i in range(n)))
    return max(lengths, default=0)


def shown(pool, wanted):
    return tuple(face for face, times in Counter(pool).items() if wanted(times))


def without(pool, other):
    return tuple((Counter(pool) - Counter(other)).elements())


def beats(pool, other):
    return sum(a > b for a, b in zip(descending(pool), descending(other)))


def exploded(die, depth, again):
    def roll(pick):
        faces = [pick(die)]
        while len(faces) <= depth and again(faces[-1]):
            faces.append(pick(die))
        return sum(faces)
    return chances(roll)


def rerolled(die, again):
    def roll(pick):
        face = pick(die)
        return pick(die) if again(face) else face
    return chances(roll)


def written(value, quoted=True):
    """As the JSON gives a value. Numbers apart, a rule file says it in the same way."""
    if isinstance(value, Card):
        return f"(r: {written(value.r)}, s: {written(value.s)})"
    if isinstance(value, tuple):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, str):
        return f'"{value}"' if quoted else value
    return str(value).lower()
