"""The table's customs, the plan for a room, the sheet and the referee."""

import math
import random
import statistics
from fractions import Fraction

from harness import SANITIZED, CommandTest
from played_table import Table, random_rules

# A table ends with the first 6, so it is still on after t throws with the chance (5/6)^t.
FIRST_SIX = "roll d6; category six when sum = 6; players 2; prize six stock 1 worth 2.5"
FEW = ("--games", "1000")


def counts(entries):
    return {entry["name"]: entry["count"] for entry in entries}


class Customs(CommandTest):
    def test_the_referee_agrees_with_tables_played_by_hand(self):
        for seed in range(40 if SANITIZED else 250):
            dice = random.Random(seed)
            table = Table(random_rules(dice))
            log = []
            while not table.is_over and dice.random() < 0.97:
                log.append(dice.choice([1, 2, 3, 4, 5, 6] * 3 + [None]))
                table.throw(log[-1])
            self.write("game.rules", str(table.rules))
            score = self.document("referee", "game.rules",
                                  stdin="".join(f"{face or '-'}\n" for face in log))
            with self.subTest(seed=seed, rules=str(table.rules), log=log):
                self.assertEqual([counts(player["prizes"]) for player in score["players"]],
                                 [table.holdings(seat) for seat in range(table.rules.players)])
                self.assertEqual(counts(score["left"]), {k: n for k, n in table.left.items() if n})
                self.assertEqual(score["over"], table.is_over)

    def test_every_method_agrees_with_tables_played_by_hand(self):
        for seed in range(5 if SANITIZED else 25):
            dice = random.Random(seed)
            rules = random_rules(dice)
            tables = [Table(rules) for _ in range(3000)]
            for table in tables:
                while not table.is_over:
                    table.throw(dice.randint(1, 6))
            found = self.document("table", "-e", str(rules), "--games", "50000")
            pairs = [(found["length"]["mean"], [table.thrown for table in tables])]
            pairs += [(share["mean"], [table.holdings(seat).get(share["name"], 0)
                                       for table in tables])
                      for seat in (0, rules.players - 1)
                      for share in found["seats"][seat]["prizes"]]
            for figure, seen in pairs:
                with self.subTest(str(rules)):
                    doubt = 4.5 * statistics.pstdev(seen) / math.sqrt(len(seen)) + 0.003
                    self.assertAlmostEqual(figure["value"], statistics.fmean(seen),
                                           delta=doubt + 2 * figure["error"])

    def test_overtime_in_throws_is_exact(self):
        table = self.document("table", "-e", FIRST_SIX, "-e", "overtime 5 throws", *FEW)
        self.assertEqual(table["length"]["mean"]["exact"], "11")
        self.assertEqual(table["length"]["quantiles"]["0.5"], 4 + 5)

    def test_a_custom_that_can_strand_a_prize_is_refused(self):
        stranded = "prize cake stock 2; award 1 cake when sum = 1 and not gone(six)"
        self.assertIn("may never stop", self.refusal(1, "table", "-e", FIRST_SIX, "-e", stranded))
        self.output("table", "-e", FIRST_SIX, "-e", stranded.replace("not ", ""), *FEW)


class Plan(CommandTest):
    def plan(self, *options, game=("-e", FIRST_SIX)):
        return self.document("table", *game, *options, *FEW)

    def test_a_room_is_as_slow_as_its_slowest_table(self):
        room = self.plan("--tables", "7", "--within-throws", "30")["room"]
        self.assertEqual((room["cost"], room["shopping"][0]["count"]), ("35/2", "7"))
        self.assertAlmostEqual(room["within"]["value"], (1 - (5 / 6) ** 30) ** 7, places=12)
        for level, throws in room["quantiles"].items():
            wanted = math.log(1 - float(level) ** (1 / 7)) / math.log(5 / 6)
            self.assertEqual(throws, math.ceil(wanted))

    def test_a_simulated_room_has_an_interval(self):
        late = "prize cake stock 1; award 1 cake when gone(six)"  # one throw more
        within = self.plan("-e", late, "--tables", "3", "--within-throws", "11")["room"]["within"]
        self.assertEqual(within["method"], "simulated")
        self.assertAlmostEqual(within["value"], (1 - (5 / 6) ** 10) ** 3, delta=within["error"])

    def test_the_suggested_stocks_meet_the_deadline_and_the_budget(self):
        room = ("--tables", "3", "--within-throws", "360")
        for budget in (100000, 400):
            suggestion = self.plan(*room, "--budget", str(budget), game=["bobing"])["suggestion"]
            again = self.plan(*room, game=["bobing", "-e", "\n".join(suggestion["lines"])])["room"]
            self.assertGreaterEqual(again["within"]["value"], 0.9)
            self.assertEqual(again["cost"], suggestion["cost"])
            self.assertLessEqual(Fraction(again["cost"]), budget)

    def test_a_budget_that_nothing_fits(self):
        plan = self.plan("--tables", "2", "--budget", "100元", game=["bobing"])
        self.assertEqual((plan["suggestion"], plan["room"]["least_cost"]), (None, "126"))

    def test_a_deadline_that_no_stocks_meet_gets_a_last_lap(self):
        last_lap = self.plan("--within-throws", "7")["room"]["last_lap"]
        self.assertEqual((last_lap["waits_for"], last_lap["laps"]), ("six", 3))
        self.assertEqual(last_lap["unclaimed"][0]["left_over"]["exact"], str(Fraction(5, 6) ** 6))
        self.assertIn("even one lap", self.output("table", "-e", FIRST_SIX, "--within-throws", "1"))

    def test_a_target_says_how_often_it_is_missed(self):
        runs_over = self.plan("--target-throws", "6")["suggestion"]["runs_over"]
        self.assertAlmostEqual(runs_over["value"], (5 / 6) ** 6)

    def test_minutes_need_a_pace(self):
        self.assertIn("--seconds-per-throw",
                      self.refusal(2, "table", "bobing", "--within-minutes", "45"))


class Sheet(CommandTest):
    def test_a_die_is_blank_only_if_any_other_face_would_do(self):
        dice = {rank["name"]: rank["dice"] for rank in self.document("sheet", "bobing")["ranks"]}
        self.assertEqual([dice[name] for name in ("状元插金花", "对堂", "二举", "一秀")],
                         ["1 1 4 4 4 4", "1 2 3 4 5 6", "4 4 ? ? ? ?", "4 ? ? ? ? ?"])
        self.assertRegex(dice["五子"], r"^([12356])( \1){4} \?$")
        straight = self.document("sheet", "-e", "roll 5d6; category s when run = 5")["ranks"][0]
        self.assertNotIn("?", straight["dice"])

    def test_it_has_words_and_boxes_and_no_code(self):
        text = self.output("sheet", "bobing-chase", "--lang", "zh",
                           "-e", 'change prize 状元 label "自行车"')
        self.assertEqual(text.count("□"), 63)
        for words in ("自行车", "骰子出碗", "先掷出的赢", "从上一位得主"):
            self.assertIn(words, text)
        self.assertNotRegex(text, "[a-z`]")

    def test_a_file_with_its_name_still_opens(self):
        self.write("sheet", "show 7")
        self.assertEqual(self.document("sheet")["shows"][0]["mean"], "7")
        self.assertIn("ranks", self.document("sheet", "bobing"))


class Referee(CommandTest):
    def score(self, log, game="bobing"):
        return self.document("referee", game, stdin=log)

    def test_a_log_as_people_type_it(self):
        log = "players 张三、李四，王五\r\n张三４４４４５６\r\n王五：4,1,2,2,3,5 ＃ 李四不在\r\n－\r\n"
        for encoding in ("utf-8-sig", "utf-16", "gbk"):
            self.write("a.log", log.encode(encoding))
            options = ["--encoding", "gbk"] if encoding == "gbk" else []
            score = self.document("referee", "bobing", "a.log", *options)
            self.assertEqual([(throw["player"], throw["category"]) for throw in score["throws"]],
                             [("张三", "四红"), ("王五", "一秀"), ("张三", None)])
            self.assertEqual(score["next"], "李四")

    def test_the_chance_to_beat_the_leader(self):
        # 15 + 1 + 5 + 30 + 150 higher ranks, and of four 4s only 6 6 has a higher total.
        leader, = self.score("Ann 444456")["leaders"]
        self.assertEqual(Fraction(leader["beaten"]), Fraction(201 + 15, 46656))

    def test_the_seats_set_the_stocks(self):
        left = counts(self.score("players A B C", "bobing-head-count")["left"])
        self.assertEqual((left["一秀"], left["三红"]), (12, 3))

    def test_faces_that_are_words_are_not_names(self):
        self.write("g.rules", 'draw 2 from {"red": 2, "blue": 2}; category two when most = 2;'
                              "prize two stock 5; players 9")
        score = self.score("Ann red red\nBo: red blue\nblue blue", "g.rules")
        self.assertEqual([counts(player["prizes"]) for player in score["players"]], [{"two": 2}, {}])

    def test_each_fault_points_at_its_line(self):
        for log, fault in (("123456\n4 1 2 2 3 5 6", ":2:1: error: .* not 7"),
                           ("players A B\nC 123456", ":2:1: error: no player is called `C`"),
                           ("players A A", ":1:1: error: two players"),
                           ("A 123456\nplayers A", ":2:1: error: `players` must come"),
                           ("A", ":1:1: error: `A` has no throw"),
                           ("123457\n123457", "(?s):1:1: error: `7`.*:2:1: error: `7`")):
            self.assertRegex(self.refusal(2, "referee", "bobing", stdin=log), fault)

    def test_a_table_that_needs_other_dice(self):
        self.assertIn("needs dice", self.refusal(
            2, "referee", "bobing", "-e", "award 1 一秀 when d6 = 1", stdin="123456"))

    def test_the_log_is_never_overwritten(self):
        self.write("log.txt", "123456")
        self.refusal(2, "referee", "bobing", "log.txt", "-o", "log.txt")
        self.assertEqual((self.folder / "log.txt").read_text(), "123456")
