"""Random games dense in the forms that the planner rewords."""

import random

THROWS = ["roll 5d3", "draw 5 from {1..4: 2}", "roll 2d3, 2d4",
          "roll 4d3 until count(it = max) < 3"]
OTHERS = ["roll a = 3d4; roll b = 2d3",
          "urn u = {1..3: 2, 4: 1}; draw a = 3 from u; draw b = 2 from u",
          "roll a = 3d3; roll b = a.where(it > 1), a.count(1) of d4"]


class Wordings(random.Random):
    def fill(self, forms, depth):
        """In a form, {P} is a pool, {S} the same pool each time, {N} a number, {F} a face."""
        text = self.choice(forms).replace("{S}", self.pool(depth))
        makers = {"{P}": lambda: self.pool(depth), "{T}": lambda: self.test(depth),
                  "{N}": self.measure, "{F}": lambda: str(self.randint(1, 4))}
        for mark, make in makers.items():
            while mark in text:
                text = text.replace(mark, make(), 1)
        return text

    def pool(self, depth):
        if depth <= 0 or self.random() < 0.5:
            return self.choice(["a", "b", "throw"])
        return self.fill(["{P}.where({T})", "{P}.highest({F})", "{P}.drop_lowest(1)",
                          "{P}.with({P})", "{P}.without({P})", "{P}.map(it % 3)",
                          "{P}.exactly({F})"], depth - 1)

    def test(self, depth):
        return self.fill(["{F}", "{P}", "it not in {P}", "it > {P}.min", "throw.count(it) >= {F}",
                          "it >= {N} - 1"], depth - 1)

    def measure(self):
        return self.pool(0) + self.choice([".sum", ".most", ".size", ".count(2)", ".run"])

    def number(self):
        return self.fill(["{P}.sum", "{P}.count({T})", "{P}.sorted[{F}]", "{P}.shape[1]",
                          "max({S}.count(1), {S}.count({F}), {S}.count(3))",
                          "{S}.count(1) - 2 * {S}.where(it > 1).sum", "[{N}, d3, {N}].max",
                          "[{N}, d3, {N}, 2].highest(2).sum", "{P}.highest({N}).sum",
                          "(if {N} > 2 then {P} else {P}).most"], 2)

    def condition(self):
        return self.fill(["{S}.has({F}) and {S}.count({F}) >= 2 and {S}.has_all([1, {F}])",
                          "{S}.count({F}) = 2 or {S}.count({F}) = 2 or {S}.has({F})",
                          "[{S}.count(f) > 1 for f in 1..{F}].any",
                          "[{S}.has(f) for f in 1..{F}].all", "{P}.sorted = {P}.sorted",
                          "{P} = {P}.descending", "{P}.has_all({P})", "{P} = [1, 2, {F}]"], 1)


def game(seed):
    words = Wordings(seed)
    return (f"{words.choice(THROWS)}; {words.choice(OTHERS)}; show {words.number()}; "
            f"category x when {words.condition()}; category y when {words.number()} in 2..4")
