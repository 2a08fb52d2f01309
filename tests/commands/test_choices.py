"""Choices: the method for large plays, two players, and advice."""

import itertools
from fractions import Fraction

from harness import ROOT, CommandTest
from random_games import score_cards
from random_games.hunt import seeds

PIG_TURN = str(ROOT / "tests/language/choices/pig-turn.rules")
PIG = str(ROOT / "tests/bench/games/pig.rules")
SWAPPED_PIG = """
let goal = 12
play
  track mine = 0; track theirs = 0; track total = 0; track mover = 1
  repeat until mine + total >= goal
    choose move from ["roll", "hold"] where move = "roll" or total > 0 by mover
    roll d6
    if move = "roll" and throw > 1
      set total = total + throw
    else
      let banked = mine + (if move = "hold" then total else 0)
      set mine = theirs; set theirs = banked; set total = 0; set mover = 3 - mover
    end
  end
end
maximise mover = 1
"""


def pig_by_iteration(goal):
    """The chance that the player to move wins, by the scores and the turn's total."""
    wins = {}

    def win(mine, theirs, total):
        return 1 if mine + total >= goal else wins.get((mine, theirs, total), 0)

    def options(mine, theirs, total):
        rolled = sum(win(mine, theirs, total + face) for face in range(2, 7))
        return {"roll": (1 - win(theirs, mine, 0) + rolled) / 6,
                "hold": 1 - win(theirs, mine + total, 0) if total else 0}
    for banked in reversed(range(2 * goal - 1)):
        for _, mine in itertools.product(range(45), range(goal)):
            for total in reversed(range(goal - mine if 0 <= banked - mine < goal else 0)):
                position = mine, banked - mine, total
                wins[position] = max(options(*position).values())
    return wins, options


class Stretches(CommandTest):
    def assert_bounds(self, figure, exact):
        self.assertLessEqual(abs(Fraction(figure["value"]) - exact), figure["error"])
        self.assertLessEqual(figure["error"], 1e-9 * max(1, abs(exact)))

    def solved(self, *arguments):
        result = self.ends(0, *arguments, "--stats", "--format", "json")
        return result.json(), "method stretches" in result.err

    def test_score_cards_in_every_wording_have_the_worth_of_a_plain_solver(self):
        for seed in seeds(18):
            card = score_cards.score_card(seed)
            rules = card.rules(score_cards.WORDINGS[seed % len(score_cards.WORDINGS)])
            self.write("card.rules", rules + "event good when result >= 8\nshow result")
            with self.subTest(seed=seed, rules=rules):
                worth, exact = card.worth(), self.document("card.rules", "--method", "exact")
                numeric, by_stretches = self.solved("card.rules", "--method", "numeric")
                self.assertTrue(by_stretches)
                self.assertEqual(Fraction(exact["aim"]["value"]["exact"]), worth)
                self.assert_bounds(numeric["aim"]["value"], worth)
                self.assert_bounds(numeric["shows"][0]["estimated"]["mean"], worth)
                event = numeric["events"][0]
                self.assert_bounds({"value": event["decimal"], "error": event.get("error", 0)},
                                   Fraction(exact["events"][0]["probability"]))
                thrown = self.document("simulate", "card.rules", "--method", "numeric",
                                       "--throws", "2000", "--seed", "1")["shows"][0]["mean"]
                self.assertLessEqual(abs(thrown["value"] - worth), 3 * thrown["error"] + 1e-9)

    def test_advice_by_stretches_is_that_of_the_exact_method(self):
        def advice(method):
            positions = self.document("advise", "card.rules", "--method", method)["positions"]
            return sorted(positions, key=lambda p: (p["line"], sorted(p["values"].items())))
        for wording in score_cards.WORDINGS[::4]:
            boxes = tuple(score_cards.BOXES)[1:4]
            self.write("card.rules", score_cards.ScoreCard(2, (1, 2, 3), 2, boxes, 5, 4, 2)
                       .rules(wording))
            for exact, numeric in zip(advice("exact"), advice("numeric"), strict=True):
                for key in ("values", "player", "best"):
                    self.assertEqual(numeric[key], exact[key])
                for truth, option in zip(exact["options"], numeric["options"], strict=True):
                    self.assertEqual(option["name"], truth["name"])
                    self.assert_bounds(option["value"], Fraction(truth["value"]["exact"]))

    def test_a_large_card_goes_by_stretches_unasked_on_any_number_of_threads(self):
        card = score_cards.ScoreCard(4, (1, 2, 3, 4, 5), 2, tuple(score_cards.BOXES), 6, 9, 1)
        self.write("card.rules", card.rules((1, 0)))
        document, by_stretches = self.solved("card.rules")
        self.assertTrue(by_stretches)
        self.assertAlmostEqual(document["aim"]["value"]["value"], card.worth(float), places=9)
        self.assertEqual(self.document("card.rules", "--threads", "1"), document)


class TwoPlayers(CommandTest):
    def test_pig_agrees_with_value_iteration_however_the_seats_are_written(self):
        wins, _ = pig_by_iteration(12)
        self.write("swapped.rules", SWAPPED_PIG)
        for rules, method in itertools.product((PIG, "swapped.rules"), ("exact", "numeric")):
            aim = self.document(rules, "--set", "goal=12", "--method", method)["aim"]
            self.assertAlmostEqual(aim["value"]["value"], wins[0, 0, 0], places=11)

    def test_the_options_of_player_2_are_valued_for_player_1(self):
        _, options = pig_by_iteration(12)
        self.write("swapped.rules", SWAPPED_PIG)
        positions = self.document("advise", "swapped.rules", "mover=2", "total=5")["positions"]
        self.assertGreater(len(positions), 20)
        for position in positions:
            worths = options(int(position["values"]["mine"]), int(position["values"]["theirs"]), 5)
            self.assertEqual((position["player"], position["best"]),
                             (2, max(worths, key=worths.get)))
            for option in position["options"]:
                self.assertAlmostEqual(option["value"]["value"], 1 - worths[option["name"]], 11)


class Advice(CommandTest):
    def test_runs_of_positions_are_told_in_one_row(self):
        text = self.output("advise", PIG_TURN)
        self.assertRegex(text, r"2 to 19 +roll")
        self.assertRegex(text, r"20 to 59 +hold")
        self.assertIn("2 to 19", self.output("advise", PIG_TURN, "--format", "html"))

    def test_a_chart_is_drawn_where_two_values_decide(self):
        self.write("chart.rules", 'play; roll a = d12; roll b = d12; let x = a + 0; let y = b + 0\n'
                   'choose side from ["left", "right"]; end\n'
                   'maximise if side = "left" then x else y')
        text = self.output("advise", "chart.rules")
        self.assertIn("Across", text)
        self.assertLess(len(text.splitlines()), 40)

    def test_one_position_has_every_option_with_its_loss(self):
        text = self.output("advise", PIG_TURN, "total=26")
        self.assertIn("Choose hold", text)
        self.assertRegex(text, r"roll +25(\.0+)? +1(\.0+)?\n")

    def test_a_running_total_counts_as_0_unless_it_is_given(self):
        self.write("game.rules", "play; track won = 0; repeat 2 times; choose prize from [1, 3]\n"
                   "set won = won + prize; end; end; maximise 2 * won")

        def worths(*values):
            position, = self.document("advise", "game.rules", *values)["positions"]
            return [option["value"]["exact"] for option in position["options"]]
        self.assertEqual(worths("pass=1"), ["8", "12"])
        self.assertEqual(worths("pass=2"), ["2", "6"])
        self.assertEqual(worths("pass=2", "won=10"), ["22", "26"])

    def test_options_that_a_strategy_passes_over_are_valued(self):
        position, = self.document("advise", PIG_TURN, "total=8", "-e",
                                  'strategy move = "hold"')["positions"]
        self.assertEqual({option["name"]: option["value"]["exact"]
                          for option in position["options"]}, {"hold": "8", "roll": "10"})

    def test_advice_comes_in_every_format_and_language(self):
        for form, language, values in itertools.product(
                ("text", "csv", "markdown", "html"), ("en", "zh"), ((), ("total=7",))):
            self.assertIn("roll", self.output("advise", PIG_TURN, *values, "--format", form,
                                              "--lang", language))

    def test_compare_shows_what_a_rule_of_thumb_loses(self):
        self.write("timid.rules", f'extends "{PIG_TURN}"\nstrategy move = "hold"')
        self.assertRegex(self.output("compare", PIG_TURN, "timid.rules"), r"8\.14 .*3\.33")

    def test_a_simulated_play_follows_the_advice(self):
        for seed in range(8):
            total = None
            for step in self.document("simulate", PIG_TURN, "--throws", "1",
                                      "--seed", str(seed))["steps"]:
                total = int(step["value"]) if step["name"] == "total" else total
                if step["name"] == "move":
                    self.assertEqual(step["value"], "roll" if total < 20 else "hold")
