"""`explain`, `check`, and the warnings that come with every run."""

from fractions import Fraction
from random import Random

from harness import CommandTest
from rule_models import BOBING_SETS, Rule, category, random_game, tally, throws

SHADOWED = "roll 2d6\ncategory big when sum >= 10\ncategory twelve when sum = 12"


def random_games(seed):
    """With 300 categories, enough compare one key to be sorted into a tree."""
    random = Random(seed)
    return [random_game(random, 4, 5, size) for size in [*range(1, 9), 40, 300, 300]]


def takers(chances, rules, rule):
    held = {faces: chance for faces, chance in chances.items() if rule.holds(faces)}
    return tally(held, lambda faces: category(rules, faces))


class Explain(CommandTest):
    def agree(self, rows, chances, rules):
        self.assertEqual([row["name"] for row in rows], [rule.name for rule in rules])
        for row, rule in zip(rows[:-1], rules):
            shares = takers(chances, rules, rule)
            self.assertEqual(Fraction(row["holds"]), sum(shares.values()))
            self.assertEqual(Fraction(row["probability"]), shares.pop(rule.name, 0))
            self.assertEqual({loss["to"]: Fraction(loss["probability"]) for loss in row["lost"]},
                             shares)
        self.assertEqual((rows[-1]["holds"], rows[-1]["lost"]), (rows[-1]["probability"], []))

    def rows(self, text):
        self.write("game.rules", text)
        return self.document("explain", "game.rules")["categories"]

    def test_lists_every_rule_in_force_with_its_place(self):
        kept = ["die coin = [0, 1]", "urn bag = 1..5", "draw 2 from bag", "let twice(x) = 2 * x",
                "given min > 1", "given max > 3", "payout twice(n) + coin", "rounds 3", "players 2",
                "prize a stock 1", "sweep when sum = 9", "stop when gone", "overtime 1", "laps 9"]
        replaced = ["let n = 1", "stake 1", "event e when sum = 7"]
        edits = ["let n = 4", "stake 2"]
        self.write("old.rules", "\n".join([*kept, *replaced, "category a when sum > 7"]))
        self.write("new.rules", "\n".join(['extends "old.rules"', *edits, "remove e"]))
        report = " ".join(self.output("explain", "new.rules").split())
        for name, first, rules in [("old", 1, kept), ("new", 2, edits)]:
            for line, rule in enumerate(rules, first):
                self.assertIn(f"{rule} {name}.rules:{line} ", report)
        for rule in replaced:
            self.assertNotIn(rule, report)

    def test_bobing(self):
        self.agree(self.document("explain", "bobing")["categories"], throws(6, 6),
                   BOBING_SETS["bobing"])
        self.assertIn("一秀 is 18,750 throws with `count(4) = 1`, less 30 taken by 五子, 720 by 对堂 "
                      "and 600 by 四进, which leaves 17,400.",
                      " ".join(self.output("explain", "bobing").split()))

    def test_random_games(self):
        for text, rules in random_games(1):
            with self.subTest(text):
                self.agree(self.rows(text), throws(4, 5), rules)

    def test_many_ranges_of_two_keys(self):
        random = Random(5)
        rules = []
        for number in range(400):
            low, width, top = random.randint(2, 39), random.randint(0, 3), random.randint(1, 20)
            test = random.choice([f"sum in {low}..{low + width}", f"{low} <= sum <= {low + width}",
                                  f"{low + width + 1} > sum and sum > {low - 1}"])
            rules.append(Rule(f"c{number}", lambda faces, low=low, high=low + width, top=top:
                              low <= sum(faces) <= high and max(faces) == top,
                              text=f"category c{number} when {test} and max = {top}"))
        rules.append(Rule("rest", lambda faces: True, text="otherwise rest"))
        self.agree(self.rows("\n".join(["roll 2d20", *(rule.text for rule in rules)])),
                   throws(2, 20), rules)

    def test_json_has_the_ways_examples_and_other_rules(self):
        found = self.document("explain", "-e", f"{SHADOWED} tiebreak max pays 30")
        twelve = found["categories"][1]
        self.assertEqual([part["ways"] for part in (twelve["covers"], twelve["loses"], twelve)],
                         ["1", "1", "0"])
        self.assertEqual((twelve["tiebreak"], twelve["pays"], twelve["lost"][0]["example"]),
                         ("max", "30", "6 6"))
        self.assertEqual([(row["statement"], row["line"]) for row in found["statements"]],
                         [("roll 2d6", 1)])

    def test_figures_are_conditional_on_given(self):
        twelve = self.rows(f"{SHADOWED}\ngiven sum >= 11")[1]
        self.assertEqual((twelve["holds"], twelve["probability"]), ("1/3", "0"))

    def test_a_fault_on_a_throw_already_taken_is_false(self):
        rows = self.rows("roll d6\ncategory one when sum = 1\ncategory two when sum = 2\n"
                         "category big when 6 / (sum - 1) >= 3")
        self.assertEqual((rows[2]["holds"], rows[2]["lost"][0]["to"]), ("1/3", "two"))

    def test_a_fault_on_any_other_throw_is_an_error(self):
        self.assertIn("zero", self.refusal(1, "explain", "-e",
                                           "roll d6; category big when 6 / (sum - 1) >= 3"))

    def test_conditions_on_many_separate_dice(self):
        rows = self.rows("\n".join(f"category c{n} when d2 = 1" for n in range(12)))
        self.assertEqual(rows[11]["holds"], "1/2")
        self.assertEqual([Fraction(loss["probability"]) for loss in rows[11]["lost"]],
                         [Fraction(1, 4 << n) for n in range(11)])

    def test_each_rule_names_the_file_and_line_that_gave_it(self):
        self.write("base.rules", f"{SHADOWED}\ncategory low when sum < 4")
        self.write("house.rules", 'extends "base.rules"\nchange low when sum < 5\n'
                                  "change twelve before big")
        rows = self.document("explain", "house.rules")["categories"]
        self.assertEqual([(row["name"], row["file"], row["line"]) for row in rows[:3]],
                         [("twelve", "base.rules", 3), ("big", "base.rules", 2),
                          ("low", "house.rules", 2)])
        self.assertEqual([row["changed"] for row in rows[:2]],
                         [{"file": "house.rules", "line": 3}, None])
        self.assertIn("base.rules:3, changed at house.rules:3",
                      self.output("explain", "house.rules"))


class Check(CommandTest):
    def warnings(self, text):
        self.write("game.rules", text)
        return self.document("check", "game.rules")["warnings"]

    def kinds(self, text):
        return [(warning["kind"], warning["name"]) for warning in self.warnings(text)]

    def test_random_games(self):
        chances = throws(4, 5)
        for text, rules in random_games(2):
            kept = tally(chances, lambda faces: category(rules, faces))
            want = []
            for index, rule in enumerate(rules[:-1]):
                if not kept[rule.name]:
                    want.append(("shadowed" if takers(chances, rules, rule) else "never",
                                 rule.name))
                elif any(0 < kept[lower.name] < kept[rule.name] for lower in rules[index + 1:-1]):
                    want.append(("inversion", rule.name))
            with self.subTest(text):
                self.assertEqual(self.kinds(text), want)

    def test_bobing_has_two_inversions(self):
        warnings = self.document("check", "bobing")["warnings"]
        self.assertEqual([warning["message"] for warning in warnings],
                         ["状元插金花 ranks above 六红 but is likelier",
                          "三红 ranks above 四进 but is likelier"])

    def test_never_says_why(self):
        for condition, reason in [("sum = 13", "`sum` runs from 2 to 12"),
                                  ("2 * sum % 2 = 1", "`2 * sum % 2` is always 0"),
                                  ("has(1) and 2 * most > 4", "values of `2 * most` are 2 and 4"),
                                  ("has(1) and sum = 12", "not all at once")]:
            with self.subTest(condition):
                self.assertIn(reason,
                              self.warnings(f"roll 2d6\nevent e when {condition}")[0]["hint"])

    def test_shadowed_shows_a_throw(self):
        self.assertIn("6 6 fits it but goes to big", self.warnings(SHADOWED)[0]["hint"])

    def test_what_only_given_rules_out_is_no_surprise(self):
        self.assertEqual(self.kinds("roll d6\ngiven sum > 2\ncategory big when 6 / (sum - 1) = 2\n"
                                    "category two when sum = 2\notherwise rest\n"
                                    "event one when sum = 1"), [])

    def test_throws_that_no_category_takes(self):
        text = "roll 2d6\ncategory most_of_them when sum > 2"
        [warning] = self.warnings(text)
        self.assertEqual((warning["kind"], warning["line"]), ("uncovered", 2))
        self.assertRegex(warning["message"], "1 of 36 throws.*such as 1 1")
        self.assertEqual(self.kinds(f"{text}\notherwise rest"), [])
        self.assertEqual(self.kinds(f"{text} # allow uncovered"), [])

    def test_findings_that_need_no_counting(self):
        for line, kind in [("let spare = 1", "unused"), ("event e when sum = 2 or has(7)", "face"),
                           ("event e when sum = 2 or shape = [1, 2]", "shape")]:
            with self.subTest(line):
                self.assertEqual([found for found, _ in self.kinds(f"roll 2d6\n{line}")], [kind])
                self.assertEqual(self.kinds(f"roll 2d6\n{line} # allow {kind}"), [])

    def test_allow_is_a_comment_of_its_own_that_names_the_kind(self):
        for comment, allowed in [("# allow never", True), ("#Allow shadowed, never: a trick", True),
                                 ("# odd # allow never", True), ("＃　allow　never", True),
                                 ("# allow shadowed", False), ("# we allow never", False),
                                 ("# allow nevermore", False), ("\n# allow never", False)]:
            with self.subTest(comment):
                self.assertEqual(self.kinds(f"roll d6\nevent e when sum = 7 {comment}"),
                                 [] if allowed else [("never", "e")])

    def test_a_variant_can_allow_what_its_parent_says(self):
        self.assertEqual(self.kinds('extends "bobing"\nchange 三红 label "x" # allow inversion'),
                         [("inversion", "状元插金花")])

    def test_strict_fails_with_the_warnings_as_messages(self):
        self.assertIn("三红 ranks above 四进", self.refusal(1, "check", "bobing", "--strict"))
        self.ends(0, "check", "--strict", "-e", "roll 2d6; event seven when sum = 7")

    def test_a_fault_anywhere_is_found(self):
        for line in ["show 1 / (sum - 1)", "payout 1 / (sum - 1)",
                     "category a when true tiebreak 1 / (sum - 1)",
                     "category a when true; prize a stock 1; award 1 a when 1 / (sum - 1) > 0"]:
            with self.subTest(line):
                self.assertIn("zero", self.refusal(1, "check", "-e", f"roll d6; {line}"))


class EveryRun(CommandTest):
    def test_each_command_warns_once(self):
        self.write("game.rules", f"{SHADOWED}\nevent odd when sum = 1")
        for command in [(), ("explain",), ("compare", "game.rules")]:
            with self.subTest(command):
                messages = self.ends(0, *command, "game.rules").err
                self.assertRegex(messages, r"game.rules:3:10: warning: twelve .*\[shadowed\]")
                self.assertEqual(messages.count("warning:"), 2)
        self.assertEqual(self.ends(0, "judge", "game.rules", "66").err.count("warning:"), 2)

    def test_the_other_kinds_are_left_to_check(self):
        self.assertEqual(self.ends(0, "bobing", "-e", "let spare = 1").err, "")

    def test_a_flood_is_cut_short(self):
        self.write("game.rules", "roll d6\n" + "".join(f"event e{n} when sum = {n}\n"
                                                       for n in range(7, 57)))
        messages = self.ends(0, "game.rules").err
        self.assertEqual(messages.count("[never]"), 20)
        self.assertIn("30 more", messages)
