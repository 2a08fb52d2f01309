"""Plays under every command, and the limits and bounds of their answers."""

import itertools
from fractions import Fraction

from harness import ROOT, CommandTest

CRAPS = str(ROOT / "tests/language/plays/craps.rules")
RUIN = str(ROOT / "tests/language/plays/ruin.rules")
WAIT = str(ROOT / "tests/language/plays/wait-for-a-six.rules")
PIG_TURN = str(ROOT / "tests/language/choices/pig-turn.rules")
TABLE = ("-e", "players 2; prize pass stock 2")


class Commands(CommandTest):
    def test_every_command_takes_a_play_in_every_format_and_language(self):
        self.write("house.rules", f'extends "{CRAPS}"\nchange pass when won and throws < 9')
        commands = [(CRAPS, "--rounds", "3", "--details"), (WAIT,), (PIG_TURN,), ("check", CRAPS),
                    ("explain", CRAPS), ("compare", CRAPS, "house.rules"),
                    ("simulate", CRAPS, "--throws", "50"), ("simulate", PIG_TURN, "--throws", "1"),
                    ("table", CRAPS, *TABLE)]
        forms = ("text", "json", "csv", "markdown", "html")
        settings = [("--lang", "en"), ("--lang", "zh", "--method", "numeric")]
        for command, form, setting in itertools.product(commands, forms, settings):
            setting = setting[:2] if command[0] == "table" else setting  # it needs exact odds
            with self.subTest(command=command, form=form, setting=setting):
                self.assertTrue(self.output(*command, *setting, "--format", form))

    def test_a_table_treats_the_play_as_one_throw(self):
        self.assertIn("495/122", self.output("table", CRAPS, *TABLE))

    def test_compare_finds_the_plays_that_change_category(self):
        self.write("house.rules", f'extends "{CRAPS}"\nchange pass when won and throws > 1')
        move, = self.document("compare", CRAPS, "house.rules")["moves"]
        self.assertEqual((move["from"], move["to"], move["probability"]), ("pass", "miss", "2/9"))

    def test_check_finds_a_category_that_no_play_ends_in(self):
        result = self.ends(0, CRAPS, "-e", "category odd when won and first.sum = 2")
        self.assertIn("[never]", result.err)

    def test_the_text_gives_the_chance_of_the_values_left_out(self):
        self.assertIn("over 76", self.output(WAIT, "--exact"))

    def test_numeric_figures_are_marked(self):
        self.assertIn("≈", self.output(CRAPS, "--method", "numeric"))
        self.assertIn("--method", self.refusal(2, CRAPS, "--method", "guess"))


class Simulation(CommandTest):
    def test_one_play_is_told_step_by_step(self):
        for seed in range(6):
            arguments = "simulate", RUIN, "--throws", "1", "--seed", str(seed)
            document = self.document(*arguments)
            purses = [int(step["value"]) for step in document["steps"] if step["name"] == "purse"]
            self.assertEqual(purses[0], 3)
            self.assertEqual({abs(a - b) for a, b in itertools.pairwise(purses)}, {1})
            self.assertEqual(purses[-1], 7 if document["events"][0]["count"] else 0)
            self.assertEqual(document["shows"][0]["mean"]["value"], len(purses) - 1)
            self.assertRegex(self.output(*arguments), r"set +purse +3\n")

    def test_a_few_plays_do_not_disagree_with_the_odds(self):
        for throws, seed in itertools.product(("1", "3"), range(5)):
            result = self.ends(0, "simulate", PIG_TURN, "--throws", throws, "--seed", str(seed))
            self.assertNotIn("disagree", result.err)

    def test_the_threads_do_not_change_a_seeded_simulation(self):
        arguments = "simulate", PIG_TURN, "--throws", "30000", "--seed", "5"
        self.assertEqual(self.document(*arguments, "--threads", "1"), self.document(*arguments))

    def test_a_play_with_no_end_of_positions_can_be_simulated(self):
        # A walk that falls twice as often as it rises takes 3 steps on average to fall by 1.
        self.write("walk.rules", "play; track height = 1; track steps = 0\n"
                   "repeat until height = 0; set height = height + 1 of [1, -1, -1]\n"
                   "set steps = steps + 1; end; end; show steps")
        mean = self.document("simulate", "walk.rules", "--throws", "20000",
                             "--seed", "1")["shows"][0]["mean"]
        self.assertAlmostEqual(mean["value"], 3, delta=0.2)


class Bounds(CommandTest):
    def test_the_bound_holds_for_long_and_lopsided_walks(self):
        for start, goal, losing in [(150, 300, "1"), (1, 200, "1.01"), (5, 60, "3"),
                                    (1, 40, "0.001"), (290, 300, "19/18")]:
            ratio = Fraction(losing)
            chance = Fraction(start, goal) if ratio == 1 else \
                (1 - ratio ** start) / (1 - ratio ** goal)
            bets = start * (goal - start) if ratio == 1 else \
                (start - goal * chance) * (ratio + 1) / (ratio - 1)
            arguments = (RUIN, "--set", f"start={start}", "--set", f"goal={goal}", "--set",
                         f"losing={losing}", "-e", "remove bets; maximise bets")
            with self.subTest(arguments=arguments):
                exact = self.document(*arguments, "--method", "exact")
                self.assertEqual(Fraction(exact["events"][0]["probability"]), chance)
                self.assertEqual(Fraction(exact["aim"]["value"]["exact"]), bets)
                numeric = self.document(*arguments, "--method", "numeric")
                event, aim = numeric["events"][0], numeric["aim"]["value"]
                self.assertLessEqual(abs(Fraction(event["decimal"]) - chance), event["error"])
                self.assertLessEqual(abs(Fraction(aim["value"]) - bets), aim["error"])
                self.assertLessEqual(max(event["error"], aim["error"] / max(1, bets)), 1e-9)

    def test_the_bound_holds_after_a_rare_given(self):
        asked = "remove bets; given reached; event direct when bets = 37"
        event = self.document(RUIN, "--set", "goal=40", "--method", "numeric",
                              "-e", asked)["events"][1]
        exact = Fraction(1, 3 ** 37) / Fraction(2 ** 3 - 1, 2 ** 40 - 1)
        self.assertLessEqual(abs(Fraction(event["decimal"]) - exact), event["error"])
        self.assertLessEqual(event["error"], 1e-9)

    def test_a_wait_too_long_to_list_still_has_its_mean(self):
        self.write("wait.rules", "die luck = {0: 99999, 1: 1}; play; track misses = 0\n"
                   "repeat until luck = 1; set misses = misses + 1; end; end; show misses")
        show, = self.document("wait.rules")["shows"]
        mean = show["mean"] or show["estimated"]["mean"]["value"]
        self.assertAlmostEqual(float(mean), 99999, places=3)
        self.assertGreater(show["rest"]["decimal"], 0.5)


class Limits(CommandTest):
    def test_a_total_that_a_later_step_reads_is_named_as_growing(self):
        self.write("game.rules", "play; track misses = 0; repeat until d6 = 6\n"
                   "set misses = misses + 1; end; let copy = misses; end; show copy")
        self.assertIn("`misses` keeps growing", self.refusal(3, "game.rules"))

    def test_blocks_cannot_be_nested_without_limit(self):
        self.write("deep.rules", "play; track n = d6\n" + "if n > 1\n" * 5000 + "end\n" * 5001)
        self.assertIn("nested deeper", self.refusal(3, "deep.rules"))

    def test_games_cannot_be_dice_in_each_other_without_limit(self):
        for depth in range(200):
            self.write(f"{depth}.rules", f'payout game("{depth + 1}.rules").net')
        self.write("200.rules", "payout d2")
        self.assertEqual(self.document("197.rules")["net"]["mean"], "3/2")
        self.assertIn("deeper than the limit", self.refusal(3, "0.rules"))

    def test_a_given_too_rare_for_a_numeric_answer_has_an_exact_one(self):
        self.write("rare.rules", "play; track lucky = true; repeat 150 times\n"
                   "set lucky = lucky and d100 = 1; end; roll d2; end\n"
                   "given lucky; event one when throw = 1")
        self.assertIn("--method exact", self.refusal(3, "rare.rules", "--method", "numeric"))
        self.assertEqual(self.document("rare.rules")["events"][0]["probability"], "1/2")

    def test_too_many_positions_for_the_memory_are_past_the_limits(self):
        self.write("wide.rules", "play; track seen = [0, 0, 0, 0, 0]; repeat 60 times; roll d5\n"
                   "set seen[throw] = seen[throw] + 1; end; end; show seen.most")
        self.assertIn("memory", self.refusal(3, "wide.rules", "--max-memory", "20M"))
