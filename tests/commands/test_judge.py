"""`judge`: the verdict, the typing of a throw, and two throws against each other."""

from fractions import Fraction
from random import Random

from harness import CommandTest
from rule_models import BOBING_SETS, place, random_game, strength, throws

CARDS = ('urn deck = [(rank: r, suit: s) for r in 2..14 for s in ["S", "H"]]; draw 2 from deck; '
         "category pair when throw.rank.most = 2")


def typed(faces):
    return " ".join(map(str, faces))


class Verdicts(CommandTest):
    def agree(self, file, chances, rules, pair):
        document = self.document("judge", file, typed(pair[0]), "--against", typed(pair[1]))
        strengths = {faces: strength(rules, faces) for faces in chances}
        for verdict, faces in zip([document, document["against"]], pair):
            index = place(rules, faces)
            self.assertEqual(verdict["category"], rules[index].name)
            self.assertEqual(verdict["also"],
                             [rule.name for rule in rules[index + 1:-1] if rule.holds(faces)])
            self.assertEqual(
                (Fraction(verdict["at_least"]), Fraction(verdict["better"])),
                (sum(chances[other] for other in chances if strengths[other] >= strengths[faces]),
                 sum(chances[other] for other in chances if strengths[other] > strengths[faces])))
        first, second = (strengths[faces] for faces in pair)
        self.assertEqual(document["winner"],
                         "tie" if first == second else "first" if first > second else "second")

    def test_every_shipped_set_of_bobing(self):
        chances = throws(6, 6)
        pairs = [((1, 1, 1, 1, 1, 6), (2, 3, 3, 3, 3, 3)), ((2,) * 6, (4,) * 6),
                 ((3, 3, 3, 4, 4, 4), (2, 2, 2, 2, 4, 4))]
        for name, rules in BOBING_SETS.items():
            for pair in pairs:
                with self.subTest(name=name, pair=pair):
                    self.agree(name, chances, rules, pair)

    def test_random_games(self):
        random = Random(3)
        chances = throws(4, 5)
        for _ in range(25):
            text, rules = random_game(random, 4, 5, random.randint(1, 5))
            pair = random.sample(list(chances), 2)
            with self.subTest(text=text, pair=pair):
                self.agree(self.write("game.rules", text), chances, rules, pair)

    def test_the_reason_for_a_win(self):
        for against, reason in [("444411", "状元插金花 ranks above 四红"),
                                ("444423", "`sum` is 27 against 21"),
                                ("654444", "It is a tie")]:
            text = self.output("judge", "bobing", "444456", "--against", against)
            self.assertIn(reason, " ".join(text.split()))

    def test_money_and_prizes(self):
        self.assertEqual(self.document("judge", "ball", "red*5 yellow*4 blue*3")["net"], "-30")
        self.assertEqual(self.document("judge", "-e", "roll d6; stake 2; payout sum", "5")["net"],
                         "3")
        self.assertRegex(self.output("judge", "bobing-contest", "222244"), "Earns +四进 and 1 × 二举")

    def test_other_dice_may_leave_the_verdict_open(self):
        self.write("game.rules", "roll d6\nroll bank = d4\ncategory win when sum > bank pays 1\n"
                                 "otherwise lose")
        three = self.document("judge", "game.rules", "3", "--against", "5")
        self.assertEqual([three[key] for key in ("category", "net", "at_least", "winner")],
                         [None] * 4)
        self.assertEqual([(row["name"], row["probability"]) for row in three["possible"]],
                         [("win", "1/2"), ("lose", "1/2")])
        self.assertEqual([three["against"][key] for key in ("category", "net", "at_least")],
                         ["win", "1", "7/12"])

    def test_json_has_the_money_shows_and_prizes(self):
        paid = self.document("judge", "-e", "roll d6; stake 2; payout sum; show sum / 2", "5")
        self.assertEqual([paid[key] for key in ("pays", "stake", "net")], ["5", "2", "3"])
        self.assertEqual(paid["shows"], [{"name": "sum / 2", "value": "5/2", "least": "5/2",
                                          "greatest": "5/2"}])
        unsettled = self.document("judge", "-e", "roll d6; payout sum * d4; show sum + d4", "5")
        self.assertEqual(unsettled["net_range"], {"least": "5", "greatest": "20"})
        self.assertEqual([unsettled["shows"][0][key] for key in ("value", "least", "greatest")],
                         [None, "6", "9"])
        rules = ("roll d6; category top when sum = 6; prize top stock 1 contested best; "
                 "prize cake stock 9; award 2 cake when sum > 4; sweep when sum = 6")
        top, five = (self.document("judge", "-e", rules, face) for face in "65")
        cake = {"name": "cake", "count": 2, "contested": False}
        self.assertEqual(top["earns"], [{"name": "top", "count": 1, "contested": True}, cake])
        self.assertEqual((five["earns"], five["sweeps"], top["sweeps"]), ([cake], False, True))
        self.assertEqual(top["outcomes"], "6")

    def test_a_fault_below_the_verdict_is_false(self):
        text = "roll d6; category one when sum = 1; category big when 6 / (sum - 1) > 0"
        self.assertEqual(self.document("judge", "-e", text, "1")["also"], [])

    def test_a_game_too_large_to_count_is_still_judged(self):
        verdict = self.document("judge", "-e",
                                "roll 500d1000; category odd when product % 7 = sum % 7 + run",
                                "7*500")
        self.assertEqual((verdict["category"], verdict["at_least"]), ("(none)", None))


class Typing(CommandTest):
    def read(self, game, *faces):
        return self.document("judge", "-e", game, *faces)["throw"]

    def test_numbers(self):
        for faces in [["444411"], ["4444", "11"], ["4,4,4,4,1,1"], ["[1, 4, 4, 1, 4, 4]"],
                      ["4*4", "1×2"],
                      ["４４４４１１"], ["4，4，4、4、1　1"], ["四四四四一幺"], ["⚃⚃⚃⚃⚀⚀"]]:
            with self.subTest(faces):
                self.assertEqual(self.read("roll 6d6", *faces), "1 1 4 4 4 4")

    def test_the_size_of_the_pool_settles_what_digits_mean(self):
        self.assertEqual(self.read("roll d20", "12"), "12")
        self.assertEqual(self.read("roll 2d20", "12"), "1 2")
        self.assertEqual(self.read("draw 3 from 0..9", "012"), "0 1 2")
        self.assertEqual(self.read("roll 2 of [-1, 0.5]", "0.5", "-1"), "-1 1/2")

    def test_dice_that_are_changed_or_kept(self):
        self.assertEqual(self.read("roll 2d6.explode(1)", "11 3"), "3 11")
        self.assertEqual(self.read("roll 4d6kh3", "356"), "3 5 6")
        self.assertEqual(self.read('roll 2d6.map(if it > 3 then "hi" else "lo")', "lo hi"), "hi lo")

    def test_texts(self):
        self.assertEqual(self.read('roll 3 of ["红球", "蓝球"]', "红球蓝球红球"), "红球 红球 蓝球")
        self.assertEqual(self.read('roll 2 of ["H", "T"]', "th"), "H T")
        self.assertEqual(self.read('roll 2 of ["side", "side dot"]', "side dot", "“side”"),
                         'side "side dot"')

    def test_records(self):
        for faces in ["14S 14H", "s14, h14", "14 S 14 H",
                      '(rank: 14, suit: "S") (rank: 14, suit: "H")']:
            with self.subTest(faces):
                self.assertEqual(self.document("judge", "-e", CARDS, faces)["category"], "pair")

    def test_an_impossible_throw_is_wrong_usage(self):
        for game, faces, message in [
                ("roll 6d6", "444417", "`7` is not a face"),
                ("roll 6d6", "44441", "6 faces, not 5"),
                ("roll 2d6", "1 11", "`11` is not a face"), ("roll 2d6", "1 2 3", "2 faces, not 3"),
                ('roll 2 of ["heads", "tails"]', "heads tials", "did you mean `tails`"),
                (CARDS, "14S 14S", "holds only 1"), ("roll 2d6.explode(1)", "6 1", "not a face"),
                ("roll 2d6 until sum > 4", "1 2", "impossible"),
                ("roll d4, d6", "5 5", "impossible"),
                ("roll 4d6kh3", "6 5 4 1", "only the faces that are kept"),
                ('draw 9 from {"red": 8, "blue": 8}', "54", "'blue*2'"),
                ("roll 2d6; given sum > 4", "1 2", "`given` discards"),
                ("show d6", "1", "no `roll`"),
                ("roll a = d6; roll b = d6; show a + b", "1", "one pool")]:
            with self.subTest(game=game, faces=faces):
                self.assertIn(message, self.refusal(2, "judge", "-e", game, faces))
