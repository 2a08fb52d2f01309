"""The help, and the other descriptions of the command line, agree with the program."""

import re
import shlex
import shutil
import subprocess
import unittest

from harness import PROGRAM, ROOT, CommandTest

COMMANDS = ["compare", "explain", "check", "judge", "simulate", "table", "list"]
MANUAL = PROGRAM.parent / "packaging" / "gamecalc.1"


def options_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][-a-z]*", text))


class Help(CommandTest):
    def pages(self):
        return [self.output("--help")] + [self.output(command, "--help") for command in COMMANDS]

    def test_each_command_has_its_own_page_that_fits_a_terminal(self):
        for command, page in zip(["[FILE]"] + COMMANDS, self.pages()):
            self.assertTrue(page.startswith(f"Usage: gamecalc {command} "), page)
            self.assertLessEqual(max(map(len, page.splitlines())), 80, page)

    def test_ways_to_ask_for_it(self):
        page = self.output("judge", "--help")
        for words in (["help", "judge"], ["-h", "judge"], ["judge", "bobing", "--help"]):
            self.assertEqual(self.output(*words), page)

    def test_every_example_works(self):
        manual = MANUAL.read_text("utf-8").replace("\\-", "-").partition(".SH EXAMPLES")[2]
        for page in self.pages() + [manual]:
            examples = re.findall(r"(?m)^ {0,2}gamecalc (.*)", page)
            self.assertTrue(examples, page)
            for example in examples:
                self.ends(0, *shlex.split(example))

    def test_the_version(self):
        version = re.search(r"gamecalc VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
        self.assertEqual(self.output("--version"), f"gamecalc {version}\n")

    def test_the_manuals_have_the_program_s_commands_and_options(self):
        options = options_in("".join(self.pages()))
        for path in (MANUAL, ROOT / "docs" / "commands.md"):
            text = path.read_text("utf-8").replace("\\-", "-").replace("\\fP", " ")
            self.assertEqual(options_in(text), options, path)
            for command in COMMANDS:
                self.assertRegex(text, rf"(\.BI? |`gamecalc ){command}\b")

    @unittest.skipUnless(shutil.which("groff"), "groff is not installed")
    def test_the_man_page_is_sound_and_its_game_runs(self):
        done = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-z", MANUAL],
                              capture_output=True, text=True, check=True)
        self.assertEqual(done.stderr, "")
        game = re.search(r"(?s)\.EX\n(game .*?)\.EE", MANUAL.read_text("utf-8"))[1]
        self.assertEqual(self.document("-", stdin=game)["categories"][0]["probability"], "1/36")


class Formats(CommandTest):
    def test_every_command_has_every_format_and_language(self):
        marks = {"json": '"format"', "csv": ",", "markdown": "|", "html": "</html>", "text": " "}
        for line in ("ball", "compare bobing tongan", "explain bobing", "check bobing",
                     "judge bobing 444411", "simulate ball --throws 100 --seed 1", "list",
                     "table small.rules --games 100 --seed 1",
                     "compare small.rules small.rules --table --games 100 --seed 1"):
            self.write("small.rules", "roll d6; category six when sum = 6; players 2;"
                                      "prize six stock 2")
            for kind, mark in marks.items():
                for language in ("en", "zh"):
                    with self.subTest(f"{line} {kind} {language}"):
                        report = self.output(*line.split(), "--format", kind, "--lang", language)
                        self.assertIn("#" if line.startswith("check") and mark == "|" else mark,
                                      report)
