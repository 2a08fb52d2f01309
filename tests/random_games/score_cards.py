"""Random little games of the Yahtzee kind, each in several wordings, and a solver of their own."""

import itertools
import random
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

BOXES = {
    "dice.count(1)": lambda dice: dice.count(1),
    "2 * dice.count(2)": lambda dice: 2 * dice.count(2),
    "3 * dice.count(3)": lambda dice: 3 * dice.count(3),
    "dice.sum": sum,
    "(if dice.most >= 2 then dice.sum else -1)":
        lambda dice: sum(dice) if len(set(dice)) < len(dice) else -1,
    "(if dice.distinct = 1 then 12 else 0)": lambda dice: 12 * (len(set(dice)) == 1),
    "dice.max - dice.min": lambda dice: max(dice) - min(dice),
}
THROWING = [
    ["choose kept = any from dice", "set dice = kept.with((count - kept.size) of face)"],
    ["choose again = any from dice", "set dice = dice.without(again).with(again.size of face)"],
    ["choose again = 0..count from dice", "leave when again.size = 0",
     "roll fresh = again.size of face", "set dice = fresh.with(dice.without(again))"],
]
CARDS = [
    ("track open = boxes", "repeat while open.size > 0", "choose box from open",
     "set open = open.without([box])"),
    ("track used = [false for b in boxes]", "repeat boxes.size times",
     "choose box from boxes where not used[box]", "set used[box] = true"),
    ("track filled = 0 of d2", "repeat until filled.size = boxes.size",
     "choose box from boxes where box not in filled", "set filled = filled.with([box])"),
]
WORDINGS = list(itertools.product(range(len(THROWING)), range(len(CARDS))))


@dataclass(frozen=True)
class ScoreCard:
    """Two players fill one card in turn, and player 2's points count against player 1."""
    count: int
    faces: tuple
    rethrows: int
    boxes: tuple
    upper_goal: int  # in the first two boxes together
    bonus: int
    players: int

    def rules(self, wording):
        throwing, (card, turns, choice, filling) = THROWING[wording[0]], CARDS[wording[1]]
        by = " by mover" * (self.players == 2)
        points = " else ".join(f"if box = {i} then {text}" for i, text in enumerate(self.boxes, 1))
        return "\n".join([
            f"let count = {self.count}", f"die face = {list(self.faces)}",
            f"let boxes = 1..{len(self.boxes)}", f"let points(box, dice) = {points} else 0",
            "play", card, "track upper = 0", "track score = 0", "track mover = 1", turns,
            "track dice = count of face", f"repeat {self.rethrows} times",
            throwing[0] + by, *throwing[1:], "end", choice + by, filling,
            "set score = score + (3 - 2 * mover) * points(box, dice)",
            f"set upper = min({self.upper_goal}, upper + abs(points(box, dice))) when box <= 2",
            *["set mover = 3 - mover"] * (self.players == 2), "end", "end",
            f"let result = score + (if upper = {self.upper_goal} then {self.bonus} else 0)",
            "maximise result", ""])

    def worth(self, number=Fraction):
        @cache
        def after_keeping(kept):
            throws = Counter(tuple(sorted(kept + fresh)) for fresh
                             in itertools.product(self.faces, repeat=self.count - len(kept)))
            return [(dice, number(ways) / throws.total()) for dice, ways in throws.items()]

        keeps = {dice: {kept for size in range(self.count + 1)
                        for kept in itertools.combinations(dice, size)}
                 for dice, _ in after_keeping(())}
        every_keep = set().union(*keeps.values())

        @cache
        def before_turn(left, upper):
            if not left:
                return self.bonus * (upper == self.upper_goal)
            sign = -1 if (len(self.boxes) - len(left)) % self.players else 1
            best = max if sign > 0 else min

            def after_scoring(box, points):
                return sign * points + before_turn(
                    left - {box}, min(self.upper_goal, upper + abs(points) * (box < 2)))
            worths = {dice: best(after_scoring(box, BOXES[self.boxes[box]](dice)) for box in left)
                      for dice in keeps}
            for _ in range(self.rethrows):
                means = {kept: sum(chance * worths[dice] for dice, chance in after_keeping(kept))
                         for kept in every_keep}
                worths = {dice: best(means[kept] for kept in keeps[dice]) for dice in keeps}
            return sum(chance * worths[dice] for dice, chance in after_keeping(()))
        return before_turn(frozenset(range(len(self.boxes))), 0)


def score_card(seed):
    pick = random.Random(seed)
    return ScoreCard(pick.randint(2, 3), pick.choice([(1, 2, 3), (1, 2, 3, 4), (1, 1, 2, 3, 5)]),
                     pick.randint(1, 2), tuple(pick.sample(list(BOXES), pick.randint(2, 4))),
                     pick.randint(3, 8), pick.choice([0, 5, -3]), pick.randint(1, 2))
