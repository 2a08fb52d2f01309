"""How errors, warnings and progress reach standard error."""

import os
import pty
import select
import signal
import subprocess
import time

from harness import PROGRAM, SLOW_JOB, CommandTest, environment


class Display(CommandTest):
    def test_the_caret_is_placed_by_display_width(self):
        self.write("typo.rules", "roll 6d6\ncategory\t一秀 when cuont(4) = 1\n")
        lines = self.refusal(1, "typo.rules").splitlines()
        self.assertRegex(lines[0], r"^typo.rules:2:18: error: ")
        self.assertEqual(lines[1], "    2 | category 一秀 when cuont(4) = 1")
        self.assertRegex(lines[2], r"^      \| {20}\^~~~~")
        self.assertRegex(lines[3], r"^  hint: .*count")

    def test_control_characters_are_escaped(self):
        self.write("a\x1b[2J.rules", "show oops # \x1b]0;title\x07 \u202e\n")
        for words in (["a\x1b[2J.rules"], ["--\x1b[2J"], ["bobing", "--rounds", "\x1b[2J"],
                      ["bobing", "-o", "no/\x1b[2J"], ["\x1b[2J"]):
            result = self.ends(2 if any(word[:2] == "--" for word in words) else 1, *words)
            self.assertIn("\\x1B[2J", result.err)
            self.assertNotRegex(result.err, "[\x1b\x07\u202e]")

    def test_a_flood_of_errors_is_cut_short_and_says_so(self):
        self.write("many.rules", "".join(f"show unknown_{i}\n" for i in range(200)))
        errors = self.refusal(1, "many.rules")
        self.assertEqual(errors.count(": error: "), 50)
        self.assertIn("only the first 50 errors", errors)

    def test_stats_leave_the_result_alone(self):
        plain, with_stats = (self.ends(0, "bobing", *more) for more in ([], ["--stats"]))
        self.assertEqual((plain.out, plain.err), (with_stats.out, ""))
        self.assertRegex(with_stats.err, r"method \w+.*states?, [\d.]+ ms")

    def test_colour_can_be_forced(self):
        self.assertIn("\x1b[", self.refusal(1, "-e", "oops", "--color", "always"))
        self.assertIn("\x1b[", self.output("bobing", "--color", "always"))
        self.assertNotIn("\x1b", self.output("bobing", "--color", "always", "--format", "json"))


class OnATerminal(CommandTest):
    def start(self, *arguments, **variables):
        self.screen, device = pty.openpty()
        self.addCleanup(os.close, self.screen)
        process = subprocess.Popen(
            [PROGRAM, *arguments], stdout=device, stderr=device, cwd=self.folder,
            env=environment(**{"TERM": "xterm", **variables}),
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        os.close(device)
        return process

    def read(self, until=None):
        shown = b""
        while not (until and until in shown) and select.select([self.screen], [], [], 60)[0]:
            try:
                shown += os.read(self.screen, 65536)
            except OSError:  # the program has closed its end
                break
        return shown

    def test_colour_unless_it_is_refused(self):
        for words in (["bobing"], ["-e", "oops"]):
            for more, variables, expected in (([], {}, True), ([], {"NO_COLOR": ""}, True),
                                              ([], {"NO_COLOR": "1"}, False),
                                              ([], {"TERM": "dumb"}, False),
                                              (["--color", "never"], {}, False)):
                self.start(*words, *more, **variables)
                self.assertEqual(b"\x1b[" in self.read(), expected, (words, more, variables))

    def test_progress_comes_after_a_second_and_ctrl_c_tidies_up(self):
        started = time.monotonic()
        process = self.start(*SLOW_JOB, "-o", "report.txt")
        self.assertRegex(self.read(until=b" s)"), rb"^\r\x1b\[K\w.* \(\d+ s\)")
        self.assertGreaterEqual(time.monotonic() - started, 1)
        process.send_signal(signal.SIGINT)
        self.assertTrue(self.read().endswith(b"\r\x1b[K"))
        self.assertEqual(process.wait(), -signal.SIGINT)
        self.assertEqual(os.listdir(self.folder), [])
