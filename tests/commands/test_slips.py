"""Notes on lines that load but may not mean what was typed, and reports for people."""

import re

from harness import ROOT, CommandTest


class Notes(CommandTest):
    def notes(self, *game):
        found = self.document("check", *game)["notes"]
        printed = self.ends(0, *game).err
        for note in found:
            self.assertIn(f"note: {note['message']} [{note['kind']}]", printed)
        return [(note["kind"], note["message"], note["hint"]) for note in found]

    def test_parts_that_decide_nothing(self):
        for condition, kind, part in (
                ("sum > 15 or most = 4", "never", "most = 4"),
                ("sum > 15 and max >= 1", "always", "max >= 1"),
                ("sum > 15 or (most = 3 and run = 2)", "never", "(most = 3 and run = 2)"),
                ("sum in [3, 19]", "never", "sum = 19"),
                ("sum != 3 or sum != 4", "always", "sum != 3 or sum != 4"),
                ("sum > 15 or has_all([1, 2, 3, 4])", "never", "has_all([1, 2, 3, 4])"),
                ("is(3) or is(19)", "never", "is(19)")):
            rules = f"roll 3d6; let is(n) = sum = n; event e when {condition}"
            self.assertEqual([note[:2] for note in self.notes("-e", rules)],
                             [(kind, f"`{part}` {kind} holds")])

    def test_settings_and_loops_are_meant(self):
        self.assertEqual(self.notes("-e", "let n = 2; roll 2d6; show if n > 5 then 0 else sum;"
                                          "show [sum > i for i in 0..12].count(it)"), [])

    def test_what_a_note_offers_loads(self):
        for slip, wrong in (("change 对堂 when run = 6 or throw = 112233", "throw = 112233"),
                            ("show 10d10>=8", "10d10>=8"),
                            ("take 1 对堂 when gone(对堂)", "gone(对堂)"),
                            ("prize 状元 stock 1 worth 800", "prize 状元 stock 1 worth 800")):
            (_, _, hint), = self.notes("bobing", "-e", slip)
            mended = slip.replace(wrong, re.findall("`(.*?)`", hint)[-1])
            self.assertEqual(self.notes("bobing", "-e", mended), [])

    def test_a_restatement_that_drops_something(self):
        self.write("parent.rules", "roll 2d6 until sum > 2; category a when sum = 12;"
                   "category b when sum = 11; otherwise c pays 1; group g = a, b; players 2;"
                   'prize g stock 1 worth 5 label "cup" stolen; sweep when a')
        for line, dropped in (("prize g stock 2", 'worth 5 label "cup" stolen'),
                              ("otherwise c", "pays 1"), ("group g = a", "b"),
                              ("roll 2d6", "until sum > 2"), ("sweep when b", "when a"),
                              ("stop when a", "gone")):
            self.assertIn(f"drops its `{dropped}`", self.notes("parent.rules", "-e", line)[0][1])
            self.assertNotIn("dropped", str(self.notes("parent.rules", "-e",
                                                       f"{line} # allow dropped")))

    def test_a_high_rank_that_wins_nothing(self):
        new = "category 遍地锦 when count(1) = 6 before 状元插金花"
        self.assertEqual([note[0] for note in self.notes("bobing", "-e", new)], ["unpaid"])
        for cure in (" joins 状元", "; award 1 对堂 when 遍地锦", "; sweep all when 遍地锦"):
            self.assertEqual(self.notes("bobing", "-e", new + cure), [])

    def test_rules_of_the_table_that_any_throw_or_none_sets_off(self):
        for line, kinds in (("take 1 对堂 when gone(对堂)", ["diceless"]),
                            ("award 2 三红 when gone(对堂) or gone(四进)", ["diceless"]),
                            ("sweep when gone(状元)", ["diceless"]),
                            ("share when gone(状元)", []),
                            ("award 1 一秀 when true", []),
                            ("ties later when 对堂", ["idle"]),
                            ("ties later when 对堂; award 1 状元 when 对堂", []),
                            ("ties later when has(6)", []),
                            ("award 2 对堂 when 六红 and gone(状元, 对堂)", ["idle"]),
                            ("award 2 对堂 when 六红 and not (has(1) or not gone(对堂))", ["idle"]),
                            ("award 2 对堂 when 六红 or gone(对堂)", []),
                            ("award 2 对堂 when 六红 and gone(对堂); change prize 对堂 stolen", []),
                            ("sweep when 六红; sweep all when 六红", ["idle"]),
                            ("share when 六红; sweep when most = 6", ["idle"]),
                            ("sweep when 六红; share when most = 6", []),
                            ("ties later when 对堂 # allow idle", [])):
            self.assertEqual([note[0] for note in self.notes("bobing", "-e", line)], kinds, line)

    def test_a_note_never_fails_a_strict_check(self):
        self.output("check", "--strict", "-e", "roll d6; event e when sum = 1 or sum = 7")

    def test_check_warns_of_what_the_table_refuses(self):
        game = "roll d6; prize A stock 2; award 1 A when sum = 7"
        warning, = self.document("check", "-e", game)["warnings"]
        self.assertEqual(warning["kind"], "table")
        self.assertIn("`A`", self.refusal(1, "check", "--strict", "-e", game))
        self.output("check", "--strict", "-e", game.replace("7", "6"))


class Hints(CommandTest):
    def test_a_slip_in_the_table_s_rules(self):
        for line, hint in (
                ("change prize 四进 stock 4\nchange prize 四进 stock 3",
                 "`stock` of `四进` is said twice(.|\n)*new value on line 1"),
                ("stop when gone(六红)", "`六红` is a category, not a prize\n.*the prize `状元`\n$"),
                ("change prize 状元插金花 worth 9", "play then waits for it too"),
                ("change prize 榜眼 worth 50", "prizes are 状元, 对堂, 三红, 四进, 二举, 一秀\n$"),
                ("change prize 状元 stock 2", "keep `stock 1`(.|\n)*throws are not compared"),
                ("share when 六黑", "`六红` or `六子`"),
                ("change prize 一秀 stock 4 * 人数", "`players`"),
                ("change prize 三红 stock players / 3", r"`ceil\(players / 3\)`")):
            self.assertRegex(self.refusal(1, "bobing", "-e", line), hint)

    def test_a_chinese_number_is_offered_in_digits(self):
        for typed, number in (("十", 10), ("两", 2), ("十二人", 12), ("三十二", 32), ("一百五", 150),
                              ("一百零五", 105), ("一千零五十", 1050), ("八百八十八", 888)):
            self.assertIn(f"digits: `{number}`", self.refusal(1, "-e", f"players {typed}"))
        for typed in ("二二", "三同", "十十"):
            self.assertNotIn("digits", self.refusal(1, "-e", f"players {typed}"))

    def test_a_slip_on_the_command_line(self):
        for option, typed, meant in (("--within-minutes", "1.5小时", 90), ("--budget", "5,000", 5000),
                                     ("--seconds-per-throw", "0.5min", 30),
                                     ("--games", "1，000，000", 1000000)):
            self.assertIn(f"`{option} {meant}`", self.refusal(2, "table", "bobing", option, typed))
        self.assertIn("without commas", self.refusal(2, "table", "bobing", "--budget", "2,5"))
        self.assertIn("file's name is missing", self.refusal(2, "judge", "444412"))
        self.assertIn("file's name is missing", self.refusal(1, "judge", *"444412"))


class Words(CommandTest):
    def test_a_condition_is_worded_from_its_meaning(self):
        for condition, english, chinese in (
                ("count(4) = 4 and 2 = count(it = 1)", "four 4s, two 1s", "恰好四个 4，两个 1"),
                ("reds > 1", "at least two 4s", "至少两个 4"),
                ("not has(4)", "no 4", "没有 4"),
                ("count(it >= 5) < 3", "at most two of 5 or more", "最多两个 5 及以上"),
                ("shape = [2, 2, 2]", "three pairs", "三对"),
                ("most = 1", "all different", "各不相同"),
                ("sum in 11..17", "total is 11 to 17", "点数和是 11 到 17"),
                ("sum % 2 = 1", "total is odd", "点数和是单数"),
                ("run = 6 or (shape = [3, 3] and not has(4))",
                 "six in a row or (two triples and no 4)", "六个连号，或（两组三同，且没有 4）"),
                ("sum * max > 100", "sum * max > 100", "sum * max > 100")):
            game = ("sheet", "-e", f"roll 6d6; let reds = count(4); category a when {condition}")
            self.assertIn(english, self.output(*game, "--format", "html").replace("&gt;", ">"))
            self.assertIn(chinese, self.output(*game, "--format", "html", "--lang", "zh")
                          .replace("&gt;", ">"))

    def test_a_chinese_report_of_a_shipped_set_has_no_english(self):
        for path in ROOT.glob("rules/bobing*.rules"):
            self.assertNotRegex(self.output(path.stem, "--lang", "zh").replace("6d6", ""), "[a-z]")


class ForPeople(CommandTest):
    def test_the_answer_comes_first(self):
        for line, answer in (("bobing", "Likeliest: 一秀"), ("ball", "You lose 1.69"),
                             ("-e 2d6", "Mean 7"), ("-e 2d6=7", "The chance of 2d6=7 is 16.667%"),
                             ("compare bobing tongan", "The widest gap is in the chance of 对堂"),
                             ("compare --table bobing bobing-head-count --games 99",
                              "The widest gap is in the mean length")):
            self.assertTrue(self.output(*line.split()).splitlines()[2].startswith(answer), line)

    def test_bobing_fits_a_screen(self):
        self.assertLessEqual(len(self.output("bobing").splitlines()), 30)
        self.assertIn("Waiting", self.output("bobing", "--details"))

    def test_money_is_decimal(self):
        game = ("-e", "roll d6; let x = 12.5; payout x; show x")
        for command in ([], ["judge", "6"], ["simulate", "--throws", "9"],
                        ["compare", "--vary", "x=12.5,2.5"]):
            self.assertNotIn("25/2", self.output(*command, *game))

    def test_an_example_is_typical(self):
        page = self.output("bobing", "--format", "html")
        self.assertNotIn("4", re.search(r'>五子<.*?title="(.*?)"', page)[1])

    def test_a_variant_keeps_quiet_about_its_parent_s_inversions(self):
        game = ("check", "bobing", "-e", "players 4")
        self.assertNotIn("[inversion]", self.output(*game))
        self.assertIn("[inversion]", self.output(*game, "--details"))
        self.assertIn("四红 ranks above 对堂", self.output("check", "tongan"))

    def test_a_tie_goes_to_the_earlier_throw(self):
        duel = ("judge", "bobing", "444456", "--against", "444465")
        self.assertIn("earlier throw keeps", " ".join(self.output(*duel).split()))
        self.assertIn("later throw takes",
                      " ".join(self.output(*duel, "-e", "ties later when true").split()))
        self.assertNotIn("title", self.output("judge", "bobing", "444123", "--against", "444566"))

    def test_a_difference_is_told_with_what_it_was(self):
        def told(lines):
            self.write("ours.rules", f'extends "bobing"; {lines}')
            text = self.output("compare", "bobing", "ours.rules", "--lang", "zh")
            return [line[2:] for line in text.splitlines() if line.startswith("- ")]
        self.assertEqual(told("players １０; roll ６d6"), [])
        self.assertEqual(told('players 8; change prize 状元 worth 888 label "锅";'
                              "change prize 四进 stock 4"),
                         ["每桌 8 人（原来 10 人）。", "状元每份 888（原来 32）。",
                          "状元的奖品是“锅”（原来没写）。", "四进 4 份（原来 8 份）。"])
        replaced = told("change prize 状元 contested latest; overtime 0")
        self.assertEqual([line[:3] for line in replaced], ["改为：", "改为："])

    def test_options_as_people_type_them(self):
        games = self.document("compare", "-e", "payout d6", "--vary", "stake=1,2..3")["games"]
        self.assertEqual([game["net"]["mean"] for game in games], ["5/2", "3/2", "1/2"])
        self.assertEqual(self.document("simulate", "博饼", "--throws", "0.1万次")["throws"], 1000)
        self.refusal(2, "table", "bobing", "--seconds-per-throw", "10分钟")
