"""`compare`, and the shelf of shipped rule files."""

import csv
import io
from fractions import Fraction
from math import exp, factorial, prod
from random import Random

from harness import ROOT, CommandTest
from rule_models import BOBING_SETS, category, faces_of, moves, random_game, tally, throws

HIGH = "category high when sum >= 8; otherwise low"
HIGHER = "category high when sum >= 9; otherwise low"


class Moves(CommandTest):
    def agree(self, document, dice, sides, games):
        chances, outcomes = throws(dice, sides), sides ** dice
        for index, rules in enumerate(games):
            want = tally(chances, lambda faces: category(rules, faces))
            self.assertEqual([(row["name"], Fraction(row["probability"]))
                              for row in document["games"][index]["categories"]],
                             [(rule.name, want[rule.name]) for rule in rules])
            listed = [move for move in document["moves"] if move["game"] == index]
            self.assertEqual({(move["from"], move["to"]): Fraction(move["probability"])
                              for move in listed}, moves(chances, games[0], rules))
            for move in listed:
                self.assertEqual(Fraction(move["ways"]), Fraction(move["probability"]) * outcomes)
                faces = faces_of(move["example"])
                self.assertIn(faces, chances)
                self.assertEqual((category(games[0], faces), category(rules, faces)),
                                 (move["from"], move["to"]))

    def test_every_shipped_set_of_bobing(self):
        result = self.ends(0, "compare", *BOBING_SETS, "--format", "json")
        self.agree(result.json(), 6, 6, list(BOBING_SETS.values()))
        self.assertEqual(result.err, "")

    def test_random_games(self):
        random = Random(4)
        for _ in range(12):
            texts, games = zip(*(random_game(random, 4, 5, random.randint(1, 6)) for _ in range(4)))
            with self.subTest(texts):
                arguments = [part for text in texts for part in ("-e", text)]
                self.agree(self.document("compare", *arguments), 4, 5, games)

    def test_each_game_has_the_odds_that_it_has_alone(self):
        base = f"roll 2d6; {HIGH}; event pair when most = 2; show max; group all = high, low"
        games = [base, f"{base}; given sum > 3", f"{base}; payout sum", f"{base}; stake 1",
                 *(base.replace(*edit) for edit in [("2d6", "2d8"), ("8", "9"), ("max", "min"),
                                                    ("most = 2", "most = 1"), ("high, ", "")])]
        compared = self.document("compare", *(part for game in games for part in ("-e", game)))
        for game, document in zip(games, compared["games"]):
            self.assertEqual({"format": 1, **document}, self.document("-e", game))

    def moved(self, first, other):
        document = self.document("compare", "-e", first, "-e", other)
        if document["moves_counted"] == []:
            self.assertEqual(document["moves"], [])
            return None
        return [move["probability"] for move in document["moves"]]

    def test_the_same_dice_in_other_words(self):
        for dice in ["roll hand = 2d6; let sum = hand.sum", "roll d6, d6", "roll 2 of (1..6)",
                     "die fair = {1..6: 2}; roll 2 of fair", "let n = 2; roll n of d6"]:
            with self.subTest(dice):
                self.assertEqual(self.moved(f"roll 2d6; {HIGH}", f"{dice}; {HIGHER}"), ["5/36"])
        self.assertEqual(self.moved(f"roll d4, d6; {HIGH}", f"roll d6, d4; {HIGHER}"), ["1/8"])

    def test_other_dice_have_no_moves(self):
        for other in [f"roll 3d6; {HIGH}", f"roll 2d8; {HIGH}", f"draw 2 from 1..6; {HIGH}",
                      f"roll 2 of [1, 1..6]; {HIGH}", f"roll 2d6; given sum > 2; {HIGH}",
                      f"roll 2d6 until sum > 2; {HIGH}", f"roll 2d6; roll extra = d6; {HIGH}",
                      "roll 2d6; category high when sum > d12", "roll 2d6"]:
            with self.subTest(other):
                self.assertIsNone(self.moved(f"roll 2d6; {HIGH}", other))

    def test_givens_that_keep_the_same_throws(self):
        self.assertEqual(self.moved(f"roll 2d6; given sum > 6; {HIGH}",
                                    f"roll 2d6; given sum >= 7; {HIGHER}"), ["5/21"])

    def test_an_example_when_the_first_game_reads_no_dice(self):
        document = self.document("compare", "-e", "roll d6; otherwise low",
                                 "-e", "roll d6; category high when sum = 6; otherwise low")
        self.assertEqual([move["example"] for move in document["moves"]], ["6"])
        document = self.document("compare", "-e", "roll d6; otherwise a",
                                 "-e", "roll d6; otherwise b")
        self.assertRegex(document["moves"][0]["example"], "^[1-6]$")

    def test_a_deck_of_records_is_drawn_from_once(self):
        deck = 'draw 2 from [(rank: r, suit: s) for r in 1..13 for s in ["S", "H"]]'
        [move] = self.document("compare", "-e", f"{deck}; category win when throw.rank.most = 2",
                               "-e", f"{deck}; category win when throw.suit.most = 1")["moves"]
        self.assertEqual((move["ways"], move["outcomes"]), (str(13 * 12), str(26 * 25 // 2)))

    def test_named_pools_in_any_order(self):
        document = self.document(
            "compare", "-e", "roll a = d6; roll b = d4; category win when a > b",
            "-e", "roll b = d4; roll a = d6; category win when a >= b")
        self.assertEqual([(move["from"], move["to"], move["probability"])
                          for move in document["moves"]], [("(none)", "win", "1/6")])


class Layout(CommandTest):
    def test_tongan_is_three_moves(self):
        text = self.output("compare", "bobing", "tongan")
        for move in ["对堂 +falls to +一秀 +720", "三红 +rises to +对堂 +100", "无 +rises to +对堂 +200"]:
            self.assertRegex(text, move)
        self.assertIn("1,020 of 46,656", text)

    def test_a_new_label_goes_where_its_game_has_it(self):
        rows = csv.reader(io.StringIO(self.output("compare", "bobing", "bobing-event",
                                                  "--format", "csv")))
        labels = ["六红", "六子", "遍地锦", "六黑", "五红"]
        found = [cell for row in rows for cell in row if cell in labels]
        self.assertEqual(list(dict.fromkeys(found)), labels)

    def test_only_the_category_that_moved_is_named(self):
        self.write("old.rules", 'extends "bobing"\nchange 状元插金花 after 五子')
        text = self.output("compare", "bobing", "old.rules")
        self.assertIn("状元插金花 ranks just below 五子", text)
        self.assertEqual(text.count(" ranks "), 1)

    def test_twenty_games_are_a_line_each(self):
        self.write("six.rules", "let n = 1\nroll n of d6\ncategory hit when has(6)\notherwise miss")
        text = self.output("compare", "six.rules", "--vary", "n=1..20")
        self.assertRegex(text, r"n=20 +\D*97\.39")  # 1 - (5/6)^20
        self.assertLess(len(text.splitlines()), 60)

    def test_lone_shows_are_matched_whatever_their_labels(self):
        text = self.output("compare", "-e", "3d6", "-e", "4d6kh3")
        self.assertRegex(text, r"Mean +10\.50? +\D*12\.24")
        self.assertRegex(text, r"18 +0\.463% +\D*1\.620%")

    def test_json_has_the_percentage_points(self):
        summaries = self.document("compare", "-e", "2d6", "-e", "d20")["summaries"]
        self.assertEqual([(row["game"], row["name"], row["quantiles"]) for row in summaries],
                         [(0, "2d6", {"0": "2", "0.05": "3", "0.5": "7", "0.95": "11", "1": "12"}),
                          (1, "d20", {"0": "1", "0.05": "1", "0.5": "10", "0.95": "19",
                                      "1": "20"})])
        self.assertAlmostEqual(summaries[1]["sd"] ** 2, (20 ** 2 - 1) / 12)

    def test_json_has_the_differences(self):
        found = self.document("compare", "-e", f"roll 2d6; {HIGH}", "-e", f"roll 2d6; {HIGH}",
                              "-e", f"roll 2d6; {HIGHER}")
        self.assertEqual([(row["game"], row["table"], row["name"], row["difference"])
                          for row in found["differences"]],
                         [(2, "categories", "high", "-5/36"), (2, "categories", "low", "5/36")])
        self.assertEqual([(row["game"], row["ways"]) for row in found["moved"]], [(2, "5")])
        sd, = (row for row in self.document("compare", "-e", "d2", "-e", "d3")["differences"]
               if row["name"] == "sd")
        self.assertIsNone(sd["difference"])
        self.assertAlmostEqual(sd["decimal"], (2 / 3) ** 0.5 - 1 / 2)

    def test_money_is_side_by_side(self):
        text = self.output("compare", "-e", "stake 4; payout d6", "-e", "stake 3; payout d6",
                           "--rounds", "10")
        self.assertRegex(text, r"Mean net +-0\.50* +\D*\+0\.5")
        self.assertRegex(text, r"Mean net +-5\.00 +\D*\+5\.00")

    def test_namesakes_are_told_apart(self):
        self.write("a.rules", 'game "same"\nshow d4')
        self.write("b.rules", 'game "same"\nshow d6')
        self.assertRegex(self.output("compare", "a.rules", "b.rules"), r"a\.rules +b\.rules")
        self.assertRegex(self.output("compare", "a.rules", "a.rules"), "same #1 +same #2")

    def test_every_command_in_every_format_and_language(self):
        commands = [("compare", "bobing", "bobing-philippines", "ball", "grid"),
                    ("compare", *BOBING_SETS), ("explain", "tongan"), ("check", "bobing", "grid"),
                    ("judge", "bobing", "123456", "--against", "444411"), ("list",)]
        for command in commands:
            for form in ["text", "csv", "markdown", "html"]:
                for language in ["en", "zh"]:
                    with self.subTest(command=command, form=form, language=language):
                        text = self.output(*command, "--format", form, "--lang", language)
                        self.assertIn("博饼", text.replace("状元插金花", "博饼"))
                        self.assertNotRegex(text, r"\{[1-9][}|]|\(null\)")


class Shelf(CommandTest):
    def test_every_file_is_listed_with_a_summary_in_each_language(self):
        entries = self.document("list")["rules"]
        self.assertEqual([entry["name"] for entry in entries],
                         sorted(path.stem for path in (ROOT / "rules").glob("*.rules")))
        chinese = self.output("list", "--lang", "zh", "--format", "markdown")
        for entry in entries:
            self.assertTrue(entry["summary"].endswith("."), entry)
            self.assertRegex(chinese, f"`{entry['name']}`.*。")
            self.assertEqual(self.document(entry["name"])["game"], entry["title"])

    def test_every_set_of_bobing_has_a_model_a_source_and_a_reading(self):
        variants = [entry["name"] for entry in self.document("list")["rules"]
                    if (entry["extends"] or "").startswith("bobing")]
        self.assertCountEqual(["bobing", *variants], BOBING_SETS)
        for name in variants:
            self.assertRegex((ROOT / "rules" / f"{name}.rules").read_text(encoding="utf-8"),
                             "# Source: .*\n# Reading: ")

    def test_every_custom_loads_and_has_its_summaries_and_source(self):
        customs = sorted((ROOT / "customs").glob("*.rules"))
        self.assertTrue(customs)
        for path in customs:
            with self.subTest(path.name):
                self.assertRegex(path.read_text("utf-8"), r"^# .*\.\n# .*。\n# Source: ")
                self.assertEqual(self.ends(0, "table", path, "--games", "100").err, "")

    def test_the_mean_tally(self):
        ways = {32: 561, 16: 720, 8: 2500, 4: 1875, 2: 9300, 1: 17400}  # Chu Licai, 2022
        self.assertEqual(Fraction(self.document("bobing-tallies")["net"]["mean"]),
                         Fraction(sum(worth * count for worth, count in ways.items()), 6 ** 6))

    def mean_length(self, name, *options):
        return self.document("table", name, "--games", "100", *options)["length"]["mean"]["value"]

    def test_the_philippine_stocks_follow_the_ranks(self):
        for name, stocks in [("bobing-philippines", [1, 2, 4, 8, 16, 32]),
                             ("bobing-philippines-party", [1, 4, 4, 20, 40, 60])]:
            chances = tally(throws(6, 6), lambda faces: category(BOBING_SETS[name], faces))
            rates = [561 / 6 ** 6, *(float(chances[rank]) for rank in "对堂 四进 三红 二举 一秀".split())]

            def unfinished(time):
                """The chance that a prize is left, if throws come as a Poisson process."""
                return 1 - prod(1 - exp(-rate * time) * sum((rate * time) ** k / factorial(k)
                                                            for k in range(stock))
                                for rate, stock in zip(rates, stocks))

            self.assertAlmostEqual(self.mean_length(name),
                                   sum(unfinished(time + 0.5) for time in range(2500)), places=4)

    def test_by_head_count_play_ends_a_lap_after_the_first_champion(self):
        laps = 1 / (1 - (1 - 561 / 6 ** 6) ** 7) + 1
        self.assertAlmostEqual(self.mean_length("bobing-head-count", "--players", "7"), 7 * laps)
