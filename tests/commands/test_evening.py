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

    def test_a_last_lap_comes_with_the_stocks_that_its_figures_are_for(self):
        game = ("-e", FIRST_SIX.replace("stock 1", "stock 4"))
        for options, lines, copies in ((["--budget", "5"], ["change prize six stock 2"], 2),
                                       ([], [], 4)):
            last_lap = self.plan("--within-throws", "7", *options, game=game)["room"]["last_lap"]
            self.assertEqual(last_lap["lines"], lines + ["laps 3"])
            enough = sum(math.comb(6, n) * 5 ** (6 - n) for n in range(copies, 7)) / 6 ** 6
            self.assertAlmostEqual(last_lap["unclaimed"][0]["runs_out"]["value"], enough)
        text = self.output("table", *game, "--within-throws", "7", "--budget", "5", *FEW)
        self.assertRegex(text, r"stock 2\n +laps 3\nWhere your file already")

    def test_only_what_is_proved_is_called_impossible(self):
        late = ("-e", "prize cake stock 1; award 1 cake when gone(six)")
        for more, words in (((), "No stocks make"), (late, "No stocks were found")):
            last_lap = self.plan(*more, "--within-throws", "7")["room"]["last_lap"]
            self.assertEqual(last_lap["impossible"], not more)
            self.assertIn(words, self.output("table", "-e", FIRST_SIX, *more,
                                             "--within-throws", "7", *FEW))

    def test_stocks_that_only_just_meet_a_deadline_are_found(self):
        # With one six and then one throw more, (1 - (5/6)^29)^19 = 90.8%.
        plan = self.document("table", "-e", FIRST_SIX.replace("stock 1", "stock 3"),
                             "-e", "prize cake stock 1; award 1 cake when gone(six)",
                             "--tables", "19", "--within-throws", "30")
        self.assertIsNone(plan["room"]["last_lap"])
        self.assertEqual(plan["suggestion"]["lines"], ["change prize six stock 1"])

    def test_a_deadline_gets_the_longest_target_that_meets_it(self):
        def enough(copies):
            return sum(math.comb(60, n) * 5 ** (60 - n) for n in range(copies, 61)) / 6 ** 60
        most = max(copies for copies in range(1, 61) if enough(copies) >= 0.9)
        options = ("--seconds-per-throw", "60", "--target-minutes", "90", "--within-minutes", "60")
        self.assertEqual(self.plan(*options)["suggestion"]["prizes"][0]["stock"], most)
        self.assertIn("target of 90 minutes is given up",
                      self.output("table", "-e", FIRST_SIX, *options, *FEW))

    def test_a_budget_that_binds_says_so(self):
        game = ("table", "bobing", "-e", "change prize 状元 worth 800", *FEW)
        pace = ("--seconds-per-throw", "10", "--target-minutes", "45")
        text = " ".join(self.output(*game, *pace, "--tables", "2", "--budget", "1662").split())
        for words in ("Stocks for about 45 minutes", "the budget allows no more",
                      "only 6 prizes for a table of 10: 状元 alone costs 1,600"):
            self.assertIn(words, text)
        self.assertNotIn("budget allows", self.output(*game, *pace, "--budget", "9000",
                                                      "-e", "laps 5"))

    def test_a_prize_that_makes_the_length_can_be_left_out(self):
        game = ("table", "-e", "roll d100; players 2; category rare when sum = 1; otherwise rest;"
                "prize rare stock 1; prize rest stock 2", "--seconds-per-throw", "240", *FEW)
        # 100 throws on average, and 0.99^230 < 0.1 < 0.99^229.
        text = self.output(*game, "--lang", "zh")
        self.assertIn("平均需要大约 7 小时，九成的桌不超过大约 15 小时", text)
        self.assertIn("    stop when gone(rest)\n", text)
        self.assertNotIn("stop when", self.output("table", "bobing", *FEW))

    def test_a_tiny_remainder_is_not_spelled_out(self):
        game = ("table", "-e", FIRST_SIX, "-e", "laps 100", *FEW)  # (5/6)^200 = 1.46e-16
        self.assertRegex(self.output(*game), r"\nsix .*<0\.01\n")
        self.assertRegex(self.output(*game, "--exact"), r"\nsix .*1\.46e-16\n")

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

    def test_the_stocks_are_worded_as_people_say_them(self):
        for line, words in (
                ("take 1 对堂 when 对堂 and gone(对堂)", "- 对堂分完后再博到对堂："),
                ("award 1 一秀 when not gone(对堂) and 三红", "- 对堂还有剩时博到三红："),
                ("stop when gone(对堂) and gone(三红, 四进)", "- 对堂、三红、四进都分完："),
                ("share when sum = 7 and gone(对堂, 三红)", "- 点数和是 7，且对堂、三红都分完："),
                ("stop when gone(对堂) or gone(三红)", "- 对堂分完，或三红分完："),
                ("sweep when 六红; overtime 1", "- 奖品全部分完：把这一圈掷完，再加赛 1 圈，然后"),
                ("change prize 状元 contested latest", "按最后一次算（哪怕更小）"),
                ("players 2", "问号是其他任意点数")):
            self.assertIn(words, self.output("sheet", "bobing", "-e", line, "--lang", "zh"))

    def test_a_prize_without_stock_is_not_promised(self):
        game = ("bobing-contest", "-e", "change prize 对堂 stock 0")
        sheet = self.document("sheet", *game)
        self.assertNotIn("对堂", str([sheet["prizes"], sheet["rules"],
                                    [rank["prize"] for rank in sheet["ranks"]]]))
        for throw, earns in (("123456", {}), ("444411", {"状元": 1})):
            self.assertEqual(counts(self.document("judge", *game, throw)["earns"]), earns)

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
        self.assertEqual([counts(player["prizes"]) for player in score["players"]],
                         [{"two": 2}, {}])

    def test_each_fault_points_at_its_line(self):
        for log, fault in (("123456\n4 1 2 2 3 5 6", ":2:1: error: .* not 7"),
                           ("players A B\nC 123456", ":2:1: error: no player is called `C`"),
                           ("players A A", ":1:1: error: two players"),
                           ("A 123456\nplayers A", ":2:1: error: `players` must come"),
                           ("A", ":1:1: error: `A` has no throw"),
                           ("123457\n123457", "(?s):1:1: error: `7`.*:2:1: error: `7`")):
            self.assertRegex(self.refusal(2, "referee", "bobing", stdin=log), fault)

    def test_a_sloppy_line_is_offered_its_form(self):
        for line, meant in (("李四 作废", "李四 -"), ("玩家 张三 李四", "players 张三 李四"),
                            ("1号 444123", "1号: 444123"),
                            ("李四，1 2 3 4 5 6。", "李四 1 2 3 4 5 6"),
                            ("张三 4-4-1-2-3-5", "张三 4 4 1 2 3 5"),
                            ("张三 444123 三红", "张三 444123 # 三红"), ("——", "-")):
            self.assertIn(f"`{meant}`", self.refusal(2, "referee", "bobing", stdin=line))
            self.score(meant)
        for line, fault in (("——", "no throw"), ("A 444123 7", "`7` is not a face")):
            errors = self.refusal(2, "referee", "bobing", stdin=f"players A B\n{line}")
            self.assertEqual(errors.count("error:"), 1)
            self.assertIn(fault, errors)

    def test_passed_turns_are_shown_and_slips_warned_of(self):
        lap = "张三 122356\n李四 122355\n王五 122366\n张三 112356\n"
        for more, warning in (("李思 122356", ":5:1: warning: `李思` is new(.|\n)*`李四`"),
                              ("张三 112356", ":5:1: warning: this repeats"),
                              ("王五 112356", "^$")):
            result = self.ends(0, "referee", "bobing", stdin=lap + more)
            self.assertRegex(result.err, warning)
            self.assertRegex(result.out, r"\n +5 .*李四")
        self.assertEqual([throw["passed"] for throw in self.score(lap + "张三 -")["throws"]],
                         [0, 0, 0, 0, 2])

    def test_overtime_is_counted_down(self):
        self.write("g.rules", FIRST_SIX + "; overtime 1")
        self.assertEqual([self.score("\n".join(log), "g.rules")["throws_left"]
                          for log in ("1", "116", "1161", "116111")], [None, 3, 2, 0])
        self.assertIn("3 throws are left", self.output("referee", "g.rules", stdin="6"))

    def test_what_changes_hands_is_told_from_the_thrower_s_side(self):
        log = "甲 444466\n乙 444455\n甲 444412\n乙 123456\n甲 123456\n"
        text = self.output("referee", "bobing-contest", "-e", "change prize 对堂 stock 1 stolen",
                           "-e", "change prize 三红 stock 1", "--lang", "zh", stdin=log)
        for words in ("四红  状元改归乙\n", "对堂  从乙手里追走对堂\n", "还剩：三红 1 份、"):
            self.assertIn(words, text)

    def test_a_table_that_needs_other_dice(self):
        self.assertIn("needs dice", self.refusal(
            2, "referee", "bobing", "-e", "award 1 一秀 when d6 = 1", stdin="123456"))

    def test_the_log_is_never_overwritten(self):
        self.write("log.txt", "123456")
        self.refusal(2, "referee", "bobing", "log.txt", "-o", "log.txt")
        self.assertEqual((self.folder / "log.txt").read_text(), "123456")
