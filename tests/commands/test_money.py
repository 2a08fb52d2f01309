"""Money, many rounds and waiting, against figures worked out here."""

import math
import re
from collections import Counter
from fractions import Fraction

from harness import CommandTest

CHUCK_A_LUCK = """
roll 3d6
stake 1
category three when count(6) = 3 pays 11
category two   when count(6) = 2 pays 3
category one   when count(6) = 1 pays 2
otherwise none
"""
CHUCK_A_LUCK_WAYS = {10: 1, 2: 15, 1: 75, -1: 125}


def totals(ways, rounds):
    """The ways to each total, one round at a time."""
    sums = {0: 1}
    for _ in range(rounds):
        after = Counter()
        for total, before in sums.items():
            for amount, more in ways.items():
                after[total + amount] += before * more
        sums = after
    return sums


def standing(sums):
    whole = sum(sums.values())
    tests = {"ahead": lambda x: x > 0, "even": lambda x: x == 0, "behind": lambda x: x < 0}
    return {name: Fraction(sum(ways for x, ways in sums.items() if test(x)), whole)
            for name, test in tests.items()}


class MoneyTest(CommandTest):
    def words(self, *arguments):
        return " ".join(self.output(*arguments, "--details").split())


class OneRound(MoneyTest):
    def test_the_house_edge_of_chuck_a_luck(self):
        report = self.words("-e", CHUCK_A_LUCK)
        self.assertRegex(report, r"House edge 4\.63\d*%")  # 10 in 216
        self.assertRegex(report, r"Return to player 95\.37\d*%")
        self.assertRegex(report, r"Fair stake 0\.95")

    def test_json_has_the_stake_and_the_shares(self):
        net = self.document("-e", CHUCK_A_LUCK)["net"]
        keys = ("stake", "fair_stake", "return_to_player", "house_edge")
        self.assertEqual([net[key] for key in keys], ["1", "103/108", "103/108", "5/108"])
        self.assertEqual([(row["net"], row["share"]) for row in net["shares"]],
                         [(str(x), str(Fraction(x * ways, 216)))
                          for x, ways in CHUCK_A_LUCK_WAYS.items()])
        self.assertAlmostEqual(net["sd"], math.sqrt(360 / 216 - (10 / 216) ** 2), places=14)

    def test_json_has_what_a_category_pays_and_nets(self):
        found = self.document("-e", "roll d6; stake 2; category high when sum > 3 pays sum / 2")
        high, share = found["categories"][0], found["net"]["shares"][0]
        self.assertEqual((high["pays"], high["pays_up_to"]), ("2", "3"))
        self.assertEqual((share["net"], share["net_up_to"], share["share"]), ("0", "1", "1/4"))

    def test_json_without_categories_or_a_stake(self):
        net = self.document("-e", "payout d2 - 3")["net"]
        self.assertEqual([(row["net"], row["share"]) for row in net["amounts"]],
                         [("-2", "-1"), ("-1", "-1/2")])
        self.assertEqual((net["stake"], net["fair_stake"], net["house_edge"]), (None, "-3/2", None))

    def test_an_edge_may_be_zero_or_negative(self):
        fair = self.words("-e", "stake 3.5; payout d6")
        self.assertRegex(fair, r"Return to player 100(\.0+)?% House edge 0(\.0+)?%")
        self.assertIn("The game is fair", fair)
        self.assertRegex(self.words("-e", "stake 1; payout d6"),
                         r"Return to player 350(\.0+)?% House edge -250(\.0+)?%")

    def test_the_ball_game_gives_its_trick_away(self):
        report = self.words("ball")
        self.assertIn("12 results of 13 pay, but the one that does not (543) comes 48.707%", report)
        self.assertRegex(report, r"543 48\.707% -30 -14\.61")
        self.assertTrue(report.startswith("摸球 ==== You lose 1.69 a round on average, 8.44 over 5"))
        self.assertIn("平均每局输 1.69，5 局共输 8.44。", self.words("ball", "--lang", "zh"))

    def test_the_grid_game_gives_its_bait_away(self):
        self.assertIn("The top prize, 4,199 for 大奖, can never be won.", self.words("grid"))


class ManyRounds(MoneyTest):
    def check(self, rules, ways, rounds):
        found = self.document("-e", rules, "--rounds", str(rounds))["rounds"]
        self.assertNotIn("estimated", found)
        for name, chance in standing(totals(ways, rounds)).items():
            self.assertEqual(found[name], str(chance), name)

    def test_chuck_a_luck(self):
        self.check(CHUCK_A_LUCK, CHUCK_A_LUCK_WAYS, 60)

    def test_fractions_of_a_coin(self):
        self.check("stake 0.4; payout 1 / d6",
                   {Fraction(1, face) - Fraction(2, 5): 1 for face in range(1, 7)}, 6)

    def test_prizes_past_any_machine_word(self):
        self.check("stake 10 ^ 50; payout 10 ^ (20 * d4)",
                   {10 ** (20 * face) - 10 ** 50: 1 for face in range(1, 5)}, 7)

    def test_the_points_and_the_chart(self):
        report = self.words("-e", "payout if d2 = 1 then 1 else -1", "--rounds", "4")
        self.assertIn("(5% point) -4 Median 0 Lucky (95% point) +4", report)
        self.assertRegex(report, r"-4 6\.250*% \S+ -2 25(\.0*)?% \S+ 0 37\.50*% \S+ \+2 25")

    def test_json_has_the_points_and_the_chart(self):
        sums = totals(CHUCK_A_LUCK_WAYS, 20)

        def chance(least, most):
            return Fraction(sum(ways for x, ways in sums.items() if least <= x <= most), 216 ** 20)
        found = self.document("-e", CHUCK_A_LUCK, "--rounds", "20", "--exact")["rounds"]
        self.assertEqual({share: point["exact"]
                          for share, point in found["quantile_figures"].items()},
                         {share: str(min(x for x in sums if chance(-20, x) >= Fraction(share)))
                          for share in ("0.05", "0.5", "0.95")})
        stretches = [chance(int(row["from"]), int(row["to"])) for row in found["totals"]]
        self.assertEqual([Fraction(row["chance"]["exact"]) for row in found["totals"]], stretches)
        self.assertEqual(sum(stretches), 1)

    def test_the_page_draws_the_total(self):
        for rounds in ("5", "100", "1000000"):
            with self.subTest(rounds):
                page = self.output("ball", "--rounds", rounds, "--format", "html")
                self.assertIn("<svg", page.partition("Money, over")[2])

    def test_what_is_certain_is_exact_for_any_number_of_rounds(self):
        found = self.document("-e", "payout d6", "--rounds", str(10 ** 18))["rounds"]
        self.assertEqual((found["mean"], found["ahead"]), (str(35 * 10 ** 17), "1"))

    def test_past_the_limits_the_figures_are_bounded_and_labelled(self):
        rounds = 1000000
        roulette = ("-e", "stake 1; payout if d37 = 1 then 37 else 0", "--rounds", str(rounds))
        found = self.document(*roulette)["rounds"]
        self.assertEqual([found["ahead"], found["even"], found["behind"]], [None] * 3)
        self.assertEqual(found["estimated"]["even"]["exact"], "0")
        truth = sum(math.exp(math.lgamma(rounds + 1) - math.lgamma(wins + 1)
                             - math.lgamma(rounds - wins + 1) + (rounds - wins) * math.log(36)
                             - rounds * math.log(37))
                    for wins in range(rounds // 37 + 1, rounds // 30))
        ahead = found["estimated"]["ahead"]
        self.assertEqual(ahead["method"], "numeric")
        self.assertLess(ahead["error"], 1e-8)
        self.assertAlmostEqual(ahead["value"], truth, delta=1e-8)
        self.assertRegex(self.words(*roulette), r"Ahead ≈")

    def test_a_jackpot_does_not_blur_the_median_below_it(self):
        rounds, small = 100000, 98 / 999999
        chance = (1 - 1e-6) ** rounds * (1 - small) ** rounds  # of no jackpot, and `wins` prizes
        wins, so_far = 0, chance
        while so_far < 0.5:
            chance *= (rounds - wins) / (wins + 1) * small / (1 - small)
            wins, so_far = wins + 1, so_far + chance
        lottery = f"payout 1 of {{10^7: 1, 333.33: 98, 0: 999901}}; rounds {rounds}"
        found = re.search(r"Median ≈\+(\S+) ±(\S+)", self.words("-e", lottery).replace(",", ""))
        self.assertLess(float(found[2]), 1)
        self.assertAlmostEqual(float(found[1]), wins * 333.33, delta=float(found[2]))


class Waiting(MoneyTest):
    def test_de_meres_double_six(self):
        report = self.words("-e", "roll 2d6; event sixes when sum = 12", "--rounds", "24")
        self.assertRegex(report, r"sixes 36(\.0+)? 25 107 49\.140*%")

    def test_json_has_the_waits(self):
        found = self.document("-e", "roll 2d6; event sixes when sum = 12; event no when sum = 13",
                              "--rounds", "24")
        self.assertEqual(found["waiting"], [
            {"kind": "event", "name": "sixes", "mean": "36", "throws_50": "25", "throws_95": "107",
             "at_least_once": float(1 - Fraction(35, 36) ** 24)}])

    def test_a_wait_past_the_limit_is_never_given_in_full(self):
        game = ("-e", "roll 4000d6; event ones when count(1) = 4000")
        self.assertIsNone(self.document(*game)["waiting"][0]["throws_50"])
        self.assertTrue(self.output(*game, "--format", "csv").rstrip().endswith(",,,"))
        digits = 4000 * math.log10(6) + math.log10(math.log(2))
        self.assertIn(f" {10 ** (digits % 1):.2f}e{int(digits)} ", self.words(*game))

    def test_a_game_without_money_still_waits(self):
        needed = [math.ceil(math.log(miss) / math.log1p(-15 / 46656)) for miss in (0.5, 0.05)]
        self.assertRegex(self.words("bobing"), rf"状元插金花 3,110\S* {needed[0]:,} {needed[1]:,}")
