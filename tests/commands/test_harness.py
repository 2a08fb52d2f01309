"""Each kind of check in the test runner can pass, and can fail."""

from harness import CommandTest, cases, pages

GAME = "roll 2d6\ncategory seven when sum = 7\n"


class Checks(CommandTest):
    def assert_told_apart(self, runner, name, *pairs):
        for right, wrong in pairs:
            with self.subTest(right):
                self.assertEqual(set(runner.failures(self.write(name, right))), {None})
                self.assertTrue(any(runner.failures(self.write(name, wrong))))

    def test_values_and_text(self):
        pairs = (("categories[seven] = 1/6", "categories[seven] = 1/7"),
                 ("categories[#0].ways = 6", "categories[#9].ways = 6"),
                 ("categories[seven] ~ 0.167", "categories[seven] ~ 0.166"),
                 ("categories[seven] ~ 0.2 within 0.04", "categories[seven] ~ 0.2 within 0.03"),
                 ("categories[eight] = absent", "categories[seven] = absent"),
                 ("events[seven] = absent", "evnts[seven] = absent"),
                 ("categories.length = 2", "categories.length = 1"),
                 ("prints seven ... 1/6", "prints seven ... 1/7"),
                 ("omits eight", "omits seven"),
                 ("status 0", "status 1"))
        self.assert_told_apart(cases, "a.rules", *([f"{GAME}#> {check}" for check in pair]
                                                   for pair in pairs))

    def test_messages(self):
        self.assert_told_apart(
            cases, "a.rules",
            ("show oops #> error oops", "show oops #> error found only in this comment"),
            ("show oops #> error oops\nshow 1", "show oops\nshow 1 #> error oops"),
            ("show oops\n#> error oops", "show oops; show again\n#> error oops"),
            ("show oops\n#> status 1", "show oops\n#> limit oops"),
            ("event a when d6 = 6\n#> quiet", "event a when d6 > 6\n#> quiet"))

    def test_pages(self):
        shown = "```rules a.rules\n{}```\n```console\n$ gamecalc a.rules\n{}\n```\n".format
        self.assert_told_apart(
            pages, "a.md",
            (shown(GAME, "...\n...1/6...\n..."), shown(GAME, "...\n...1/7...\n...")),
            (shown(GAME, "..."), shown(GAME, "")),
            ("```rules error\nshow oops\n```\n", "```rules\nshow oops\n```\n"),
            ("```rules on=bobing\nshow most\n```\n", "```\nshow most\n```\n"),
            ("```console\n$ true\n```\n", "```console\n$ false\n```\n"))
