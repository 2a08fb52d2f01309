"""`cmake --install`, into a prefix that is then moved."""

import json
import os
import re
import subprocess
import unittest

from harness import PROGRAM, ROOT, SANITIZED, CommandTest, environment


@unittest.skipIf(SANITIZED, "a sanitized library needs a sanitized host")
class Installed(CommandTest):
    def printed(self, *command, **variables):
        return subprocess.run(command, cwd=self.folder, env=environment(**variables), check=True,
                              stdout=subprocess.PIPE, encoding="utf-8").stdout

    def setUp(self):
        super().setUp()
        self.printed("cmake", "--install", PROGRAM.parent, "--prefix", self.folder / "first")
        self.prefix = (self.folder / "first").rename(self.folder / "moved")
        self.library = next(self.prefix.rglob("libgamecalc.so"))
        # This copy's rules now differ from all others.
        (self.prefix / "share/gamecalc/rules/mine.rules").write_text(
            "roll d7; category one when sum = 1")

    def test_the_program_finds_its_own_rules_even_through_a_link(self):
        os.symlink(self.prefix / "bin/gamecalc", self.folder / "link")
        for program in (self.prefix / "bin/gamecalc", "./link"):
            self.assertIn("6/7", self.printed(program, "mine"))
            self.assertIn("725/1944", self.printed(program, "bobing"))

    def test_the_program_alone_has_the_shipped_rules_built_in(self):
        alone = (self.prefix / "bin/gamecalc").rename(self.folder / "alone")
        listed = json.loads(self.printed(alone, "list", "--format", "json"))["rules"]
        self.assertEqual([game["name"] for game in listed],
                         sorted(path.stem for path in ROOT.glob("rules/*.rules")))
        self.assertIn("25/3888", self.printed(alone, "tongan"))

    def test_the_example_builds_and_the_library_finds_its_own_rules(self):
        flags = self.printed("pkg-config", "--cflags", "--libs", "gamecalc",
                             PKG_CONFIG_PATH=str(self.library.parent / "pkgconfig"))
        self.printed("cc", "-std=c99", "-pedantic-errors", "-o", "embed",
                     ROOT / "examples/embed.c", *flags.split())
        odds = self.printed("./embed", "mine", LD_LIBRARY_PATH=str(self.library.parent))
        self.assertEqual(odds.split()[:3], ["1/7", "14.2857%", "one"])

    def test_the_library_exports_just_the_header_s_functions(self):
        header = re.sub("//.*", "", (self.prefix / "include/gamecalc.h").read_text("utf-8"))
        symbols = self.printed("nm", "--dynamic", "--defined-only", self.library)
        self.assertEqual({line.split()[-1] for line in symbols.splitlines()},
                         set(re.findall(r"(gamecalc_\w+)\(", header)))

    def test_the_manual_the_notices_and_the_completions_are_there(self):
        for name in ("man/man1/gamecalc.1.gz", "bash-completion/completions/gamecalc",
                     "doc/gamecalc/NOTICES.md",
                     "zsh/site-functions/_gamecalc", "doc/gamecalc/docs/commands.md"):
            self.assertTrue((self.prefix / "share" / name).is_file(), name)
