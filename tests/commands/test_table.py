"""`gamecalc table` and `compare --table`: known answers, bad settings, limits and the reports."""

import csv
import io
import math
from fractions import Fraction

from harness import CommandTest

FEW = ("--games", "200")
FIRST_SIX = "roll d6; players 2; category six when sum = 6; prize six stock 1 worth 11"
# Chu Licai's published ways, of 46,656, and the stocks of a full set.
BOBING = {"状元": (561, 1), "对堂": (720, 2), "三红": (2500, 4), "四进": (1875, 8),
          "二举": (9300, 16), "一秀": (17400, 32)}


def coupons(count, stock=1):
    return f"roll d{count}; players 1; " + "; ".join(
        f"category c{i} when sum = {i}; prize c{i} stock {stock}" for i in range(1, count + 1))


def poisson_mean_length(ways_and_stocks):
    """The integral of the chance that some prize lasts, by the trapezium rule."""
    def lasts(mean, stock):
        return sum(math.exp(-mean) * mean ** j / math.factorial(j) for j in range(stock))

    return 0.5 + sum(1 - math.prod(1 - lasts(t * ways / 46656, stock)
                                   for ways, stock in ways_and_stocks) for t in range(1, 4000))


class TableTest(CommandTest):
    def table(self, rules, *options):
        return self.document("table", "-e", rules, *FEW, *options)

    def assert_within(self, figure, truth, errors=1.0):
        self.assertAlmostEqual(figure["value"], truth, delta=errors * figure["error"])


class KnownAnswers(TableTest):
    def test_bobing(self):
        table = self.document("table", "bobing", *FEW)
        length = table["length"]
        self.assertEqual(length["mean"]["method"], "exact")
        self.assertAlmostEqual(length["mean"]["value"], poisson_mean_length(BOBING.values()), 6)
        self.assertAlmostEqual(length["sd"]["value"], 77.697937, 5)
        self.assertEqual(list(length["quantiles"].values()), [126, 217, 328, 370, 473])
        self.assertEqual(sum(Fraction(p["waited_for"]["exact"]) for p in table["prizes"]), 1)
        for index, (ways, stock) in enumerate(BOBING.values()):
            self.assertEqual(Fraction(table["prizes"][index]["runs_out_at"]["exact"]),
                             Fraction(46656 * stock, ways))
        last = [Fraction(seat["prizes"][5]["mean"]["exact"]) for seat in table["seats"]]
        self.assertEqual(sum(last), 32)
        self.assertAlmostEqual(float(last[0]), 3.36782408, 7)
        self.assertAlmostEqual(table["seats"][0]["prizes"][0]["mean"]["value"], 0.102, 3)

    def test_the_coupon_collector(self):
        mean = self.table(coupons(52))["length"]["mean"]["exact"]
        self.assertEqual(Fraction(mean), sum(Fraction(52, k) for k in range(1, 53)))

    def test_the_first_six(self):
        table = self.table(FIRST_SIX, "--seconds-per-throw", "0.1")
        self.assertEqual([seat["worth"]["exact"] for seat in table["seats"]], ["6", "5"])
        self.assertEqual(table["laps"]["mean"]["exact"], "3")
        self.assertEqual(table["minutes"]["mean"]["exact"], "1/100")
        self.assertEqual(table["simulated_games"], 0)

    def test_a_quantile_exactly_on_its_level(self):
        for sides, level in [(2, "0.5"), (20, "0.05")]:
            rules = f"roll d{sides}; players 1; category a when sum = 1; prize a stock 1"
            self.assertEqual(self.table(rules)["length"]["quantile_figures"][level]["exact"], "1")

    def test_a_prize_of_one_in_a_billion(self):
        rules = "roll 9d10; players 2; category a when sum = 9; prize a stock 1"
        length = self.table(rules, "--games", "20000")["length"]
        self.assertEqual(length["mean"]["exact"], "1000000000")
        self.assertEqual(length["quantile_figures"]["0.5"]["method"], "simulated")
        self.assert_within(length["quantile_figures"]["0.5"], 1e9 * math.log(2), errors=2)

    def test_a_stock_that_play_cannot_exhaust(self):
        table = self.table(FIRST_SIX, "-e", "prize six stock 1_000_000_000_000; laps 3")
        self.assertEqual(table["prizes"][0]["left_over"]["exact"], "999999999999")
        self.assertIsNone(table["prizes"][0]["runs_out_at"])

    def test_a_stock_of_none(self):
        table = self.table(FIRST_SIX, "-e", "prize six stock 0")
        self.assertEqual(table["length"]["mean"]["exact"], "1")

    def test_dice_that_only_stop_rolls(self):
        table = self.table(FIRST_SIX, "-e", "stop when gone or d2 = 1")
        self.assertEqual(table["length"]["mean"]["exact"], "12/7")

    def test_a_stop_that_must_hold_on_the_way(self):
        table = self.table(FIRST_SIX, "-e", "prize six stock 2; stop when six and not gone")
        self.assertEqual(table["length"]["mean"]["exact"], "6")

    def test_any_two_of_three(self):
        table = self.table(coupons(3), "-e",
                           "stop when [gone(c1), gone(c2), gone(c3)].count(true) >= 2")
        self.assertEqual(table["length"]["mean"]["exact"], "5/2")


class Simulation(TableTest):
    def test_only_the_seed_changes_it(self):
        def seats(*options):
            return self.document("table", "bobing-stealing", "--games", "30000", *options)["seats"]

        first = seats("--seed", "5", "--threads", "1")
        self.assertEqual(first, seats("--seed", "5", "--threads", "3"))
        self.assertNotEqual(first, seats("--seed", "6"))

    def test_a_seed_that_javascript_would_round_is_also_a_string(self):
        table = self.table(FIRST_SIX, "--seed", str(2 ** 53 + 1))
        self.assertEqual((table["seed"], table["seed_text"]), (2 ** 53 + 1, "9007199254740993"))

    def test_fewer_threads_do_not_refuse_more_tables(self):
        # Eight of the fastest threads could play these, so they are begun, and run out of time.
        for threads in ("1", "8"):
            message = self.refusal(3, "table", "-e", coupons(6), "--games", "3e7",
                                   "--timeout", "0.2", "--threads", threads)
            self.assertNotIn("would pass", message)

    def test_large_stocks_fall_back_and_say_so(self):
        rules = coupons(3, stock=2000) + "; stop when gone(c1) or gone(c2) or gone(c3)"
        mean = self.table(rules)["length"]["mean"]
        self.assertEqual(mean["method"], "simulated")
        # The least of three normal laws lies 3 / (2 sqrt(pi)) deviations below their mean.
        self.assert_within(mean, 3 * (2000 - 1.5 * math.sqrt(2000 / math.pi)), errors=2)
        self.assertIn("No numeric method", self.output("table", "-e", rules, *FEW))


class Refusals(TableTest):
    def test_bad_settings(self):
        for rules, message in [
            ("roll d6; category a when sum = 1; prize a stock 1", "no players"),
            ("roll d6; players 2", "no prizes"),
            (FIRST_SIX + "; category 7 when sum = 7; prize 7 stock 1", "no possible throw earns"),
            (FIRST_SIX + "; stop when false", "may never stop"),
            (FIRST_SIX + "; stop when not gone", "may never stop"),
            (FIRST_SIX + "; stop when gone and 1 / (sum - 3) > 0", "division by zero"),
            (FIRST_SIX + "; stop when (if gone then 2 else 3) of d6 > 9", "cannot depend on"),
        ]:
            with self.subTest(rules):
                self.assertIn(message, self.refusal(1, "table", "-e", rules))

    def test_a_prize_that_nobody_wins_need_not_keep_play_going(self):
        rules = FIRST_SIX + "; category 7 when sum = 7; prize 7 stock 1; laps 2"
        self.assertIn("no possible throw earns", self.ends(0, "table", "-e", rules, *FEW).err)

    def test_limits(self):
        gone = ", ".join(f"gone(c{i})" for i in range(1, 18))
        for arguments in [
            ("-e", FIRST_SIX, "--players", "250001"),
            ("-e", FIRST_SIX + "; laps 1_000_000_000_000_000"),
            ("-e", FIRST_SIX, "-e", "prize six stock 1_000_000_000_000"),
            ("-e", FIRST_SIX, "-e", "roll 1 of {6: 1, 1: 10 ^ 20}"),
            ("-e", coupons(17) + f"; stop when [{gone}].count(true) > 2"),
            ("-e", FIRST_SIX + " * 10 ^ 100"),
            ("bobing", "--games", "1e12"),
            ("bobing", "--target-throws", "1e16", *FEW),
        ]:
            with self.subTest(arguments):
                self.assertIn("limit", self.refusal(3, "table", *arguments))

    def test_a_target_in_minutes_needs_the_pace(self):
        self.assertIn("--seconds-per-throw",
                      self.refusal(2, "table", "bobing", "--target-minutes", "30"))


class Suggestions(TableTest):
    def test_the_stocks_meet_the_target_and_run_out_together(self):
        options = ("--seconds-per-throw", "10", "--target-minutes", "50", *FEW)
        suggestion = self.document("table", "bobing", *options)["suggestion"]
        stocks = [prize["stock"] for prize in suggestion["prizes"]]
        ways = [ways for ways, _ in BOBING.values()]
        self.assertEqual(stocks[0], 1)
        self.assertAlmostEqual(poisson_mean_length(list(zip(ways, stocks))), 300, delta=10)
        pace = stocks[-1] / ways[-1]
        for stock, rate in zip(stocks[1:], ways[1:]):
            self.assertAlmostEqual(stock, pace * rate, delta=0.8)

    def test_where_other_rules_end_play_the_stocks_fit_its_length(self):
        for target in ("20", "600"):
            options = ("-e", "laps 12; stop when false", "--target-throws", target, *FEW)
            suggestion = self.document("table", "bobing", *options)["suggestion"]
            self.assertEqual([prize["stock"] for prize in suggestion["prizes"]],
                             [round(120 * ways / 46656) for ways, _ in BOBING.values()])

    def test_play_that_ends_with_the_first_prize_gone_still_meets_the_target(self):
        rules = coupons(6) + "; stop when " + " or ".join(f"gone(c{i})" for i in range(1, 7))
        found = self.document("table", "-e", rules, "--target-throws", "30", *FEW)["suggestion"]
        stock, = {prize["stock"] for prize in found["prizes"]}

        def length(stock):  # the integral of the chance that six Poisson counts are all short
            return sum((math.exp(-t / 120) * sum((t / 120) ** k / math.factorial(k)
                                                 for k in range(stock))) ** 6
                       for t in range(1, 4000)) / 20
        self.assertEqual(stock, min(range(1, 15), key=lambda stock: abs(length(stock) - 30)))

    def test_the_suggested_lines_are_rules(self):
        rules = 'roll d6; players 2; category "a \\"b" when sum = 6; prize "a \\"b" stock 1'
        rules += " worth 1/2 stolen"
        text = self.output("table", "-e", rules, "--target-throws", "60", *FEW)
        line, = [line for line in text.splitlines() if line.strip().startswith("change prize ")]
        self.assertEqual(self.table(rules, "-e", line)["length"]["mean"]["exact"], "60")

    def test_a_target_out_of_reach_is_said_to_be(self):
        self.assertIn("cannot bring it down",
                      self.output("table", "bobing", "--target-throws", "20", *FEW))


class Reports(TableTest):
    def test_every_format_and_language_gives_the_mean(self):
        for command in [("table", "bobing", "--target-throws", "150"),
                        ("compare", "--table", "bobing", "bobing-contest")]:
            for form, language in [("text", "zh"), ("markdown", "en"), ("html", "zh")]:
                with self.subTest(command=command, format=form):
                    text = self.output(*command, *FEW, "--format", form, "--lang", language)
                    self.assertIn("228.53", text)
                    self.assertIn("模拟" if language == "zh" else "simulated", text)

    def test_rounding_noise_is_not_printed_as_digits(self):
        # Every throw that ends this game claims the title, so none is ever left over.
        self.assertRegex(self.output("table", "bobing-contest", *FEW), r"\n状元 .* <0\.01\n")
        self.assertRegex(self.output("table", "bobing-contest", "--digits", "2", *FEW),
                         r"\n状元 .* ≈0\.00\n")

    def test_csv_has_every_share(self):
        text = self.output("table", "bobing", *FEW, "--players", "50", "--format", "csv")
        shares = [row for row in csv.reader(io.StringIO(text)) if row[:2] == ["shares", "二举"]]
        self.assertEqual(len(shares), 50)
        self.assertAlmostEqual(sum(float(row[3]) for row in shares), 16)

    def test_json_has_what_the_sentences_say(self):
        table = self.table(FIRST_SIX, "--target-throws", "60", "--seconds-per-throw", "10")
        self.assertEqual((table["total_stock"], table["prizes"][0]["worth"]), ("1", "11"))
        self.assertEqual(table["suggestion"]["minutes"]["exact"], "10")
        for rules, expected in [("players 2", ["worth", "6", "5"]),
                                ("prize six stock 1", ["copies", "6/11", "5/11"])]:
            measure, first, last = self.table(FIRST_SIX, "-e", rules)["takings"].values()
            self.assertEqual([measure, first["exact"], last["exact"]], expected)

    def test_json_has_the_chart(self):
        for dice, throws, method in [("d6", 6, "numeric"), ("d1000", 1000, "numeric"),
                                     ("8d10", 10 ** 8, "simulated")]:
            rules = f"roll {dice}; players 1; category a when max = 1; prize a stock 1"
            chart = self.table(rules, "--games", "20000")["length"]["distribution"]
            self.assertEqual(chart["method"], method)
            self.assertLess(chart["error"], 1e-9 if method == "numeric" else 0.01)
            self.assertGreater(sum(chart["chances"]), 0.99)
            stays = (1 - 1 / throws) ** chart["width"]
            for step, chance in enumerate(chart["chances"]):
                self.assertAlmostEqual(chance, stays ** step * (1 - stays), delta=chart["error"])

    def test_a_comparison_names_its_rows_alike_in_both_languages(self):
        command = ("compare", "--table", "bobing", "tongan", *FEW)
        english, chinese = (self.output(*command, "--format", "csv", "--lang", language)
                            for language in ("en", "zh"))
        self.assertEqual(english, chinese)

    def test_a_comparison_gives_the_cost_if_a_prize_has_a_worth(self):
        game = "let n = 1; roll d6; category six when sum = 6; players 2; prize six stock n"
        command = ("--vary", "n=[2, 5]", "--table", *FEW)
        self.assertRegex(self.output("compare", "-e", f"{game} worth 7", *command),
                         r"\nA table's prizes +14 +35\b")
        self.assertNotIn("Cost", self.output("compare", "-e", game, *command))

    def test_a_comparison_holds_each_table(self):
        comparison = self.document("compare", "--table", "bobing", "tongan", *FEW)
        games = comparison["games"]
        longer, = [row["decimal"] for row in comparison["differences"] if row["name"] == "mean"]
        self.assertAlmostEqual(longer, 351.015253 - poisson_mean_length(BOBING.values()), 5)
        alone = self.document("table", "tongan", *FEW)
        self.assertEqual({"format": 1, **games[1]}, alone)
        self.assertAlmostEqual(games[1]["length"]["mean"]["value"], 351.015253, 6)
