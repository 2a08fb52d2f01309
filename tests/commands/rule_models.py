"""Games written as Python and counted by listing their throws: the tests' second opinion."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Any, Callable


def throws(dice, sides):
    """Each sorted throw, with its chance."""
    return {faces: Fraction(factorial(dice), prod(map(factorial, shape(faces))) * sides ** dice)
            for faces in combinations_with_replacement(range(1, sides + 1), dice)}


def shape(faces):
    return sorted(Counter(faces).values(), reverse=True)


def showing(faces, times):
    return sum(face for face in set(faces) if faces.count(face) == times)


@dataclass
class Rule:
    name: str
    holds: Callable[[Any], bool]
    tiebreak: Callable[[Any], Any] = lambda faces: 0
    text: str = ""


def place(rules, faces):
    return next(index for index, rule in enumerate(rules) if rule.holds(faces))


def category(rules, faces):
    return rules[place(rules, faces)].name


def strength(rules, faces):
    index = place(rules, faces)
    return -index, rules[index].tiebreak(faces)


def tally(chances, key):
    totals = Counter()
    for faces, chance in chances.items():
        totals[key(faces)] += chance
    return totals


def moves(chances, first, other):
    pairs = tally(chances, lambda faces: (category(first, faces), category(other, faces)))
    return {pair: chance for pair, chance in pairs.items() if pair[0] != pair[1]}


def faces_of(text):
    return tuple(map(int, text.split()))


def fours(count):
    return lambda faces: faces.count(4) == count


def alike(count):
    return lambda faces: shape(faces)[0] == count


def straight(faces):
    return len(set(faces)) == 6


def triples(faces):
    return shape(faces) == [3, 3]


RANKS = {rule.name: rule for rule in [
    Rule("状元插金花", lambda faces: faces == (1, 1, 4, 4, 4, 4)),
    Rule("六红", fours(6)),
    Rule("六子", alike(6)),
    Rule("五红", fours(5), lambda faces: showing(faces, 1)),
    Rule("五子", alike(5), lambda faces: showing(faces, 1)),
    Rule("四红", fours(4), sum),
    Rule("对堂", straight),
    Rule("三红", fours(3)),
    Rule("四进", alike(4)),
    Rule("二举", fours(2)),
    Rule("一秀", fours(1)),
    Rule("无", lambda faces: True),
]}


def bobing(order=" ".join(RANKS), *changed):
    rules = {**RANKS, **{rule.name: rule for rule in changed}}
    return [rules[name] for name in order.split()]


XIAMEN = " ".join(RANKS)
PHILIPPINES = XIAMEN.replace("三红 四进", "四进 三红")
EITHER = Rule("对堂", lambda faces: straight(faces) or triples(faces))
BOBING_SETS = {
    "bobing": bobing(),
    "tongan": bobing(XIAMEN, Rule("对堂", triples)),
    "bobing-contest": bobing(),
    "bobing-event": bobing(
        XIAMEN.replace("六子", "遍地锦 六黑"), Rule("遍地锦", lambda faces: faces == (1,) * 6),
        Rule("六黑", alike(6), max),
        replace(RANKS["五子"], tiebreak=lambda faces: (showing(faces, 5), showing(faces, 1)))),
    "bobing-head-count": bobing(),
    "bobing-lucao": bobing(XIAMEN.replace("状元插金花 六红 六子", "六子 状元插金花"), EITHER),
    "bobing-nine-ranks": bobing(XIAMEN.replace("六红", "").replace("五红", "")),
    "bobing-philippines": bobing(PHILIPPINES, EITHER),
    "bobing-philippines-party": bobing(PHILIPPINES, Rule(
        "对堂", lambda faces: straight(faces) or (triples(faces) and 4 not in faces))),
    "bobing-stealing": bobing(),
    "bobing-tallies": bobing(),
    "bobing-tallies-made-up": bobing(),
    "bobing-contest-shared": bobing(),
    "bobing-chase": bobing(),
}


def random_condition(random, sides):
    """A condition's text, and its meaning. Some never hold, and some overlap."""
    a, b = random.randint(1, sides), random.randint(0, 4)
    total = random.randint(3, 4 * sides)
    simple = [
        (f"count({a}) = {b}", lambda faces: faces.count(a) == b),
        (f"sum >= {total}", lambda faces: sum(faces) >= total),
        (f"sum = {total}", lambda faces: sum(faces) == total),
        (f"{total} < sum <= {total + b}", lambda faces: total < sum(faces) <= total + b),
        (f"{a} > min", lambda faces: a > min(faces)),
        (f"most = {b}", lambda faces: shape(faces)[0] == b),
        (f"max in [{a}, {b}]", lambda faces: max(faces) in (a, b)),
        (f"has({a})", lambda faces: a in faces),
    ]
    text, holds = random.choice(simple)
    if random.random() < 0.6:
        return text, holds
    more_text, more = random_condition(random, sides)
    if random.random() < 0.6:
        return f"{text} and ({more_text})", lambda faces: holds(faces) and more(faces)
    return f"{text} or ({more_text})", lambda faces: holds(faces) or more(faces)


def random_game(random, dice, sides, categories):
    """A rule file, and its rules."""
    rules = []
    for number in random.sample(range(categories + 2), categories):
        text, holds = random_condition(random, sides)
        clause, tiebreak = random.choice([("", lambda faces: 0), (" tiebreak sum", sum),
                                          (" tiebreak descending", lambda faces: faces[::-1])])
        rules.append(Rule(f"c{number}", holds, tiebreak, f"category c{number} when {text}{clause}"))
    rules.append(Rule("rest", lambda faces: True, text="otherwise rest"))
    return "\n".join([f"roll {dice}d{sides}", *(rule.text for rule in rules)]), rules
