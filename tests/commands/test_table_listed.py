"""Every figure of random small tables, against the same tables listed in full."""

import math
import os
import random
import re
from collections import Counter
from fractions import Fraction

from harness import SANITIZED, CommandTest
from listed_table import Award, Prize, Table, list_in_full

TABLES = int(os.environ.get("GAMECALC_TABLES", 25 if SANITIZED else 60))
FACES = [1, 2, 3, 4]
CONTESTS = ["", "", "", "stolen", "contested best", "contested latest"]


def random_stop(pick, names):
    a, b, face = names[0], names[-1], pick.choice(FACES)
    everything = ("gone", lambda _, gone: gone >= set(names))
    return pick.choice([everything] * 6 + [
        (f"gone({a})", lambda _, gone: a in gone),
        (f"gone({a}) or gone({b})", lambda _, gone: a in gone or b in gone),
        (f"gone or sum = {face}", lambda f, gone: f == face or gone >= set(names)),
        (f"gone({b}) and sum != {face}", lambda f, gone: b in gone and f != face),
        (f"gone({a}) != (sum = {face})", lambda f, gone: (a in gone) != (f == face)),
        (f"sum + (if gone({b}) then 2 else 0) >= 4", lambda f, gone: f + 2 * (b in gone) >= 4),
        (f"gone({b}) and sum != 1 and 3 / (sum - 1) > 1", lambda f, gone: b in gone and 1 < f < 4),
        (f"not gone({a}) and gone({b}) or gone",
         lambda _, gone: a not in gone and b in gone or gone >= set(names)),
    ])


def random_table(pick):
    faces = pick.sample(FACES, 4)
    categories = pick.choice([{"A": faces[:1], "B": faces[1:2], "C": faces[2:3]},
                              {"A": faces[:2], "B": faces[2:3]}, {"A": faces[:1], "B": faces[1:]}])
    prizes = []
    for name in pick.sample([*categories, "G"], pick.randint(1, 3)):
        contest = pick.choice(CONTESTS)
        stock = 1 if contest.startswith("contested") else pick.choice([0, 1, 1, 2, 2, 3, 3])
        prizes.append(Prize(name, stock, pick.randint(0, 5), contest))
    names = [prize.name for prize in prizes]
    awards = [Award(pick.randint(1, 2), pick.choice(names), pick.sample(FACES, pick.randint(1, 2)))
              for _ in range(pick.choice([0, 0, 1, 2]))]
    return Table(weights={face: pick.randint(1, 2) for face in FACES}, categories=categories,
                 group=["A", "B"], tiebreaks={face: pick.randint(1, 2) for face in FACES},
                 prizes=prizes, awards=awards, players=pick.randint(1, 3),
                 stop=random_stop(pick, names), sweeps=pick.choice([[], [], [], faces[1:2]]),
                 overtime=pick.choice([None, None, None, 0, 1]),
                 laps=pick.choice([None, None, None, 1, 2, 3]))


class ListedInFull(CommandTest):
    def check(self, figure, truth, name):
        self.methods[figure["method"]] += 1
        if figure["method"] == "exact":
            self.assertEqual(figure["error"], 0, name)
            if isinstance(truth, Fraction):
                self.assertEqual(Fraction(figure["exact"]), truth, name)
        else:
            self.assertIsNone(figure["exact"], name)
        reach = figure["error"] * (2.5 if figure["method"] == "simulated" else 1)
        self.assertAlmostEqual(figure["value"], truth, delta=reach + 1e-9, msg=name)

    def check_length(self, length, lengths):
        mean = sum(throws * chance for throws, chance in lengths.items())
        variance = sum((throws - mean) ** 2 * chance for throws, chance in lengths.items())
        self.check(length["mean"], mean, "mean")
        self.check(length["sd"], math.sqrt(variance), "sd")
        for level, throws in length["quantiles"].items():
            slack = 0 if isinstance(mean, Fraction) else 1e-13
            ended = [sum(chance for n, chance in lengths.items() if n <= last) + slack
                     for last in (throws - 1, throws)]
            self.assertTrue(ended[0] < Fraction(level) <= ended[1], f"{level}: {throws}")

    def check_prize(self, table, prize, means):
        name = prize["name"]
        for key in ("runs_out", "left_over"):
            self.check(prize[key], means[key, name], f"{key} of {name}")
        if re.search(rf"gone(?!\()|gone\({name}\)", table.stop[0]):
            self.check(prize["waited_for"], means["waited_for", name], f"waited for {name}")
        if means["runs_out", name] > 0:
            truth = means["throws_to_run_out", name] / means["runs_out", name]
            self.check(prize["runs_out_at"], truth, f"{name} runs out at")
        for holder in prize["won_by"] or []:
            self.check(holder["chance"], means["won_by", name, holder["name"]], holder["name"])

    def check_table(self, table, listing):
        document = self.document("table", "-", "--games", "20000", stdin=table.text())
        means = listing.means
        self.check_length(document["length"], listing.lengths)
        for key in ("swept", "cut_short"):
            self.check(document[key], means[key], key)
        for prize in document["prizes"]:
            self.check_prize(table, prize, means)
        self.assertEqual(len(document["seats"]), table.players)
        for index, seat in enumerate(document["seats"]):
            for key in ("worth", "nothing"):
                self.check(seat[key], means[key, index], f"{key} of seat {index + 1}")
            for prize in seat["prizes"]:
                name = prize["name"]
                self.check(prize["mean"], means["share", index, name], f"{name}, seat {index + 1}")
        return document

    def setUp(self):
        super().setUp()
        self.methods = Counter()

    def test_a_title_that_is_decided_while_other_prizes_last(self):
        prizes = [Prize("G", 1, 3, "contested best"), Prize("C", 2, 1, "")]
        for stop in [("gone", lambda _, gone: len(gone) == 2),
                     ("gone(C)", lambda _, gone: "C" in gone)]:
            table = Table(weights={1: 1, 2: 2, 3: 1, 4: 3, 5: 2}, group=["A", "B"],
                          categories={"A": [1], "B": [2, 3], "C": [4]},
                          tiebreaks={1: 1, 2: 2, 3: 1, 4: 1, 5: 1}, prizes=prizes, awards=[],
                          players=2, stop=stop, sweeps=[], overtime=None, laps=None)
            document = self.check_table(table, list_in_full(table, most_states=1000))
            self.assertEqual(document["seats"][0]["prizes"][0]["mean"]["method"], "numeric")

    def test_random_tables(self):
        for seed in range(TABLES):
            table = random_table(random.Random(seed))
            listing = list_in_full(table)
            if listing is not None:
                with self.subTest(seed=seed, rules=table.text()):
                    self.check_table(table, listing)
        self.assertGreater(self.methods["exact"], 5 * TABLES)
        self.assertGreater(self.methods["simulated"], TABLES)
