"""The sampler against figures worked out here, and against the counting on the whole language."""

import math
import re
from fractions import Fraction

from harness import ROOT, CommandTest

THROWS = 20000

# Each event, with its chance by hand.
GAMES = [
    ("event e when d6.explode(2) > 12", 1 / 36),
    ("event e when d6.explode(1, 5..6) > 10", 3 / 36),
    ("event e when d6.reroll(1..2) = 1", 2 / 36),
    ("event e when d2.explode(1).explode(1) > 4", 1 / 4),
    ("die pair = 2d2; event e when pair.explode(1) > 4", 1 / 4),
    ("event e when d(d2).explode(1, 1).explode(1) > 3", 1 / 2 + 1 / 8),
    ("die half = [0.5, 1.5]; event e when half.explode(1) = 2", 1 / 4),
    ("die best = 2d6kh1; event e when (2 of best).min = 6", (11 / 36) ** 2),
    ("event e when (1 of {1: 0.25, 2: 10 ^ 30, 3: 3 * 10 ^ 30}) = 2", 1 / 4),
    ("roll n = d2; roll m = n of d6; event e when m.has(6)", (6 + 11) / 72),
    ("event e when (d2 - 1) of d6 = 0", 1 / 2),
    ("let x = d6; event e when x - x = 0 and d6 - d6 = 0", 1 / 6),
    ("roll 2d6 until sum != 7; event e when sum = 6", 5 / 30),
    ("roll d6 until sum = 6 tries 3; event e when sum = 6", 1 - (5 / 6) ** 3),
    ("roll a = d3; roll b = d3 until sum >= a; event e when b = 3", (1 / 3 + 1 / 2 + 1) / 3),
    ("roll a = d3; roll b = a, d3 until most = 1; event e when b.sum = 3", 1 / 3),
    ("roll 2d6; given sum >= 10; event e when most = 2", 2 / 6),
    ("urn u = 1..4; draw a = 1 from u; draw b = 2 from u; event e when b.has(a)", 0),
    ("urn u = 1..4; draw a = 1 from u; draw b = 2 from u; event e when b.min > a", 1 / 3),
    ("urn u = 1..3; draw a = 1 from u; draw b = min(a, 2) from u; event e when b.has(1)", 2 / 3),
    ("draw 3 from {1: 2, 2: 10 ^ 14}; event e when has(1)", 0),
    ("draw 2 from {1: 10 ^ 14, 2: 10 ^ 14}; event e when most = 2", 1 / 2),
    ("draw 2 from [(r: r, s: s) for r in 1..13 for s in 1..4]; event e when throw.r.most = 2",
     3 / 51),
    ("roll 23d365; event e when most >= 2", 1 - math.perm(365, 23) / 365 ** 23),
]


class SimulateTest(CommandTest):
    def simulate(self, rules, *options, throws=THROWS, seed=1):
        return self.document("simulate", "-e", rules, "--throws", str(throws), "--seed", str(seed),
                             *options)


class Sampling(SimulateTest):
    def test_every_way_to_throw(self):
        for rules, chance in GAMES:
            with self.subTest(rules):
                found = self.simulate(rules)
                self.assertAlmostEqual(found["events"][0]["count"], THROWS * chance,
                                       delta=4.5 * math.sqrt(THROWS * chance * (1 - chance)))
                self.assertFalse(found["disagrees"])

    def test_a_large_urn_is_drawn_without_replacement(self):
        found = self.simulate("draw 70000 from {1: 3, 2: 69997}; show count(1)", throws=3)
        self.assertEqual([row["value"] for row in found["shows"][0]["values"]], ["3"])

    def test_the_shipped_games_agree_with_their_counts(self):
        for path in sorted((ROOT / "rules").glob("*.rules")):
            with self.subTest(path.name):
                found = self.document("simulate", path, "--throws", "100000", "--seed", "2")
                self.assertFalse(found["disagrees"])
                self.assertEqual(sum(row["count"] for row in found["categories"]), 100000)

    def test_the_threads_change_nothing(self):
        for rules in ("roll a = 2d6; roll b = 2d6 until sum in [a, 7]; given b != 2; show a - b",
                      "urn u = 1..9; draw a = 2 from u; draw b = d3 from u; payout a / b",
                      "roll 12d100; show sorted[6] * product / 7"):
            with self.subTest(rules):
                one, *others = (self.simulate(rules, "--threads", n, throws=30000) for n in "125")
                self.assertEqual(others, [one, one])
                self.assertNotEqual({**self.simulate(rules, seed=2, throws=30000), "seed": 1}, one)

    def test_a_seed_means_the_same_throws_everywhere(self):
        """SplitMix64 and xoshiro256++ as published, and a die from the top of a product."""
        mask = 2 ** 64 - 1

        def splitmix(counter):
            while True:
                word = counter = (counter + 0x9e3779b97f4a7c15) & mask
                word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9 & mask
                word = (word ^ word >> 27) * 0x94d049bb133111eb & mask
                yield word ^ word >> 31

        def rotate(word, bits):
            return (word << bits | word >> 64 - bits) & mask

        words = splitmix(next(splitmix(99)))
        counts = [0] * 6
        for _ in range(3):
            a, b, c, d = (next(words) for _ in range(4))
            for _ in range(1024):
                counts[((rotate((a + d) & mask, 23) + a) & mask) * 6 >> 64] += 1
                a, b, c, d = a ^ d ^ b, b ^ c ^ a, c ^ a ^ (b << 17 & mask), rotate(d ^ b, 45)
        found = self.simulate("d6", throws=3 * 1024, seed=99)
        self.assertEqual([row["count"] for row in found["shows"][0]["values"]], counts)


class Reporting(SimulateTest):
    def test_the_chosen_seed_repeats_the_run(self):
        command = ("simulate", "bobing", "--throws", "1000")
        first = self.output(*command)
        seed = re.search(r"--seed (\d+)", first)[1]
        self.assertEqual(self.output(*command, "--seed", seed), first)

    def test_a_large_seed_is_also_a_string(self):
        found = self.simulate("d6", throws=1, seed=2 ** 64 - 1)
        self.assertEqual((found["seed"], found["seed_text"]), (2 ** 64 - 1, "18446744073709551615"))

    def test_the_share_seen_and_the_throws_discarded(self):
        found = self.simulate("roll d6; given sum > 4; event six when sum = 6")
        six = found["events"][0]
        self.assertEqual(Fraction(six["observed"]), Fraction(six["count"], THROWS))
        self.assertAlmostEqual(found["discarded"], 2 * THROWS, delta=4.5 * math.sqrt(6 * THROWS))

    def test_of_many_values_the_commonest_are_listed(self):
        rules = "show 3d10.sorted"
        values = sorted(self.simulate(rules)["shows"][0]["values"], key=lambda row: -row["count"])
        report = self.output("simulate", "-e", rules, "--throws", str(THROWS), "--seed", "1")
        self.assertEqual(re.findall(r"^\[.*\]", report, re.MULTILINE),
                         [row["value"] for row in values[:20]])

    def test_one_throw_gets_the_verdict_of_judge(self):
        for seed in "12345":
            one = ("simulate", "bobing", "--throws", "1", "--seed", seed)
            throw = self.document(*one)["throw"]
            category = self.document("judge", "bobing", *throw.split())["category"]
            self.assertRegex(self.output(*one), rf"{throw}\s+Category\s+{category}")

    def test_what_was_not_seen_is_not_called_impossible(self):
        rules = "roll 12d6; event e when sum = 72"
        event = self.simulate(rules, throws=1000)["events"][0]
        self.assertEqual((event["count"], event["low"]), (0, 0))
        self.assertAlmostEqual(event["high"], 1 - 0.025 ** (1 / 1000))
        self.assertNotIn("never", self.output("simulate", "-e", rules, "--throws", "1000"))

    def test_a_mean_allows_for_the_jackpot_that_did_not_come(self):
        net = self.simulate("stake 1; payout if 12d6 = 72 then 6 ^ 12 else 0")["net"]
        self.assertEqual((net["mean"]["value"], net["exact_mean"]), (-1, "0"))
        self.assertEqual(net["mean"]["method"], "simulated")
        self.assertAlmostEqual(net["mean"]["error"], 1.96 * math.sqrt(6 ** 12 / THROWS), delta=1)

    def test_a_game_too_large_to_count(self):
        found = self.simulate("roll 60d100; event e when sorted[30] * product % 7 = 0", throws=200)
        self.assertIsNone(found["events"][0]["probability"])
        self.assertGreater(found["events"][0]["count"], 195)

    def test_too_many_values_leave_the_mean(self):
        show = self.simulate("d50000 * 2 ^ 70", throws=40000)["shows"][0]
        self.assertIsNone(show["values"])
        self.assertAlmostEqual(show["mean"]["value"] / 2 ** 70, 25000.5, delta=350)


class Refusals(SimulateTest):
    def refused(self, status, rules, *options):
        return self.refusal(status, "simulate", "-e", rules, "--seed", "1", *options)

    def test_a_given_that_almost_never_holds(self):
        self.assertRegex(self.refused(3, "roll 20d2; roll b = 20d2; given sum + b = 40"),
                         r":1:\d+: error: `given` holds too rarely.*limit")

    def test_an_until_that_almost_never_holds(self):
        self.assertRegex(self.refused(3, "roll 40d2 until sum = 40"),
                         r":1:\d+: error: this `until` holds too rarely.*limit")

    def test_a_fault_in_a_game_too_large_to_count_shows_its_throw(self):
        rules = "roll 60d100; show 1 / (sorted[30] * product % 101 - 1)"
        errors = {self.refused(1, rules, "--threads", n) for n in "14"}
        self.assertEqual(len(errors), 1)
        self.assertRegex(errors.pop(), r"(?s)zero.*on the throw")

    def test_too_many_throws_for_the_time_limit(self):
        # The estimate of the time comes from counted steps, so it is the same on every run.
        errors = {self.refused(3, "d6", "--throws", "1e15", "--threads", n) for n in "114"}
        self.assertEqual(len(errors), 1)
        self.assertRegex(errors.pop(), r"(?s)would take about \d+ months.*--throws")
