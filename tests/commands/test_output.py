"""-o, and results that cannot be written."""

import json
import os
import resource
import shutil
import stat
import subprocess
import unittest

from harness import PROGRAM, SANITIZED, CommandTest


class ToAFile(CommandTest):
    def test_the_extension_picks_the_format(self):
        for name, kind in (("a.txt", "text"), ("a.json", "json"), ("a.csv", "csv"), ("a", "text"),
                           ("a.md", "markdown"), ("a.HTML", "html"), ("博 饼.htm", "html")):
            self.assertEqual(self.output("bobing", "-o", name), "")
            self.assertEqual((self.folder / name).read_bytes().decode(),
                             self.output("bobing", "--format", kind))

    def test_format_comes_before_the_extension(self):
        self.output("bobing", "--format", "json", "--output", "a.dat")
        self.assertEqual(json.loads((self.folder / "a.dat").read_bytes())["format"], 1)

    def test_an_unknown_extension_is_refused(self):
        self.assertIn(".html", self.refusal(2, "bobing", "-o", "a.pdf"))
        self.assertEqual(os.listdir(self.folder), [])

    def test_standard_output_by_name(self):
        for name in ("-", "/dev/stdout"):
            self.assertEqual(self.output("bobing", "-o", name), self.output("bobing"))

    def test_no_input_is_overwritten_under_any_name(self):
        parent = self.write("parent.txt", "roll d6")
        self.write("child.txt", 'extends "parent.txt"')
        os.symlink("parent.txt", self.folder / "link.txt")
        os.link(parent, self.folder / "twin.txt")
        for name in ("child.txt", "./child.txt", "parent.txt", "link.txt", "twin.txt"):
            self.assertIn("overwrite", self.refusal(2, "child.txt", "-o", name))
        with parent.open() as source:
            self.assertIn("overwrite", self.refusal(2, "-", "-o", "parent.txt", stdin=source))
        self.assertEqual(parent.read_text(), "roll d6")

    def test_a_failed_run_leaves_the_old_file_and_no_other(self):
        def fill_up():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        old = self.write("a.txt", "old")
        self.refusal(1, "-e", "1 / (d2 - 1)", "-o", "a.txt")
        self.assertIn("cannot write `a.txt`",
                      self.refusal(1, "bobing", "-o", "a.txt", preexec_fn=fill_up))
        self.assertEqual((old.read_text(), os.listdir(self.folder)), ("old", ["a.txt"]))

    def test_links_and_permissions_are_kept(self):
        old = self.write("real/a.txt", "old")
        old.chmod(0o640)
        for name in ("a.txt", "new.txt"):
            os.symlink(f"real/{name}", self.folder / name)
            self.output("bobing", "-o", name, umask=0o022)
            self.assertTrue((self.folder / name).is_symlink())
        self.assertIn("725/1944", old.read_text("utf-8"))
        modes = [stat.S_IMODE((self.folder / name).stat().st_mode) for name in ("a.txt", "new.txt")]
        self.assertEqual(modes, [0o640, 0o644])

    def test_a_failed_run_leaves_no_new_file_and_a_longer_old_one_whole(self):
        def fill_up():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        old = self.write("old.txt", "old" * 10000)
        os.symlink("target.txt", self.folder / "link.txt")
        for name in ("old.txt", "new.txt", "link.txt"):
            self.refusal(1, "-e", "1 / (d2 - 1)", "-o", name)
            self.refusal(1, "bobing", "-o", name, preexec_fn=fill_up)
        self.assertEqual(sorted(os.listdir(self.folder)), ["link.txt", "old.txt"])
        self.assertEqual(old.read_text(), "old" * 10000)

    def test_the_file_keeps_its_group_and_its_other_names(self):
        old = self.write("a.txt", "old" * 10000)
        group = 4321 if os.geteuid() == 0 else os.getgroups()[-1]
        os.chown(old, -1, group)
        os.link(old, self.folder / "twin.txt")
        self.output("bobing", "-o", "a.txt")
        self.assertEqual((self.folder / "twin.txt").read_text("utf-8"), self.output("bobing"))
        self.assertEqual(old.stat().st_gid, group)

    def test_a_writable_file_in_a_folder_that_is_not(self):
        old = self.write("a.txt", "old")
        old.chmod(0o666)
        program = shutil.copy(PROGRAM, self.folder)
        self.folder.chmod(0o555)
        self.addCleanup(self.folder.chmod, 0o755)
        self.output("-e", "d6", "-o", "a.txt", executable=program,
                    user=65534 if os.geteuid() == 0 else None)
        self.assertIn("1/6", old.read_text("utf-8"))

    def test_an_open_descriptor_is_written_through(self):
        log = self.write("log", "before\n")
        with log.open("a") as opened:
            number = opened.fileno()
            self.output("-e", "d6", "-o", f"/dev/fd/{number}", pass_fds=[number])
            self.output("-e", "d8", "-o", "/dev/stderr", preexec_fn=lambda: os.dup2(number, 2),
                        pass_fds=[number])
            opened.write("after\n")
        self.assertEqual(log.read_text("utf-8"),
                         f"before\n{self.output('-e', 'd6')}{self.output('-e', 'd8')}after\n")

    @unittest.skipUnless(shutil.which("strace") and not SANITIZED, "it needs strace")
    def test_the_file_is_synced(self):
        calls = subprocess.run(["strace", "-y", "-e", "fsync", PROGRAM, "bobing", "-o", "a.txt"],
                               cwd=self.folder, capture_output=True, text=True, check=True).stderr
        self.assertRegex(calls, r"fsync\(.*a\.txt>\) += 0")

    def test_a_named_pipe_is_written_and_not_replaced(self):
        os.mkfifo(self.folder / "pipe")
        with subprocess.Popen(["cat", "pipe"], cwd=self.folder, stdout=subprocess.PIPE) as reader:
            self.addCleanup(reader.kill)
            self.output("bobing", "-o", "pipe")
            self.assertIn(b"725/1944", reader.stdout.read())
        self.assertTrue((self.folder / "pipe").is_fifo())

    def test_places_that_cannot_be_written(self):
        (self.folder / "folder").mkdir()
        os.symlink("loop", self.folder / "loop")
        for name in ("missing/a.txt", "folder", "loop", "a" * 300):
            self.assertIn(f"cannot write `{name}`", self.refusal(1, "bobing", "-o", name))

    def test_warnings_stay_out_of_the_file_when_standard_error_is_closed(self):
        self.output("grid", "-o", "a.json", preexec_fn=lambda: os.close(2))
        self.assertEqual(json.loads((self.folder / "a.json").read_bytes()), self.document("grid"))


class ToAStream(CommandTest):
    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for words in (["bobing"], ["--help"]):
            self.assertIn("pipe was closed", self.refusal(1, *words, stdout=writer))

    @unittest.skipUnless(os.path.exists("/dev/full"), "there is no /dev/full")
    def test_a_full_disk(self):
        with open("/dev/full", "wb") as full:
            for words in (["bobing"], ["--version"]):
                self.assertIn("No space left", self.refusal(1, *words, stdout=full))

    def test_a_large_result_passes_through_a_pipe_that_does_not_block(self):
        shown = self.document("-e", "d20000", preexec_fn=lambda: os.set_blocking(1, False))
        self.assertEqual(len(shown["shows"][0]["values"]), 20000)
