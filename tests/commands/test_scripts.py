"""scripts/run on a machine that lacks packages, with stand-ins for its tools."""

import os
import shutil
import subprocess

from harness import ROOT, CommandTest

PROGRAM_MAKER = """
echo "cmake $1" >>"$LOG"
[ "$1" = --build ] || exit 0
mkdir -p "$2"
printf '#!/bin/sh\\necho "$# $1"; cat; exit 7\\n' >"$2/gamecalc"
chmod +x "$2/gamecalc"
"""


class Run(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "scripts", self.folder / "a copy/scripts")
        for name in ("CMakeLists.txt", "grammar/parser.y", "rules/a.rules", "src/main.c"):
            self.write(f"a copy/{name}", "")
        self.log = self.write("log", "")
        for name in ("cc", "make", "pkg-config"):
            self.tool(name, "")
        self.tool("cmake", PROGRAM_MAKER)
        for name in ("dirname", "env", "find", "getconf", "grep", "touch", "mkdir", "chmod", "cat"):
            os.symlink(shutil.which(name), self.folder / "bin" / name)

    def tool(self, name, script):
        self.write(f"bin/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)

    def run_script(self):
        self.log.write_text("")
        return subprocess.run(["a copy/scripts/run", "two words"], cwd=self.folder, input="rules",
                              env={"PATH": f"{self.folder}/bin", "LOG": str(self.log)},
                              capture_output=True, text=True)

    def test_it_says_what_it_installs_then_builds_and_runs(self):
        self.tool("id", "echo 1000")
        self.tool("sudo", 'echo sudo >>"$LOG"; "$@"')
        self.tool("apt-get", 'echo "apt-get $*" >>"$LOG"; cat')
        done = self.run_script()
        self.assertEqual((done.returncode, done.stdout), (7, "1 two words\nrules"))
        self.assertIn("Installing missing packages with sudo apt-get: flex bison\n", done.stderr)
        self.assertRegex(self.log.read_text(), r"sudo\napt-get install .* flex bison\ncmake")

    def test_elsewhere_it_names_what_to_install(self):
        self.tool("id", "echo 0")
        done = self.run_script()
        self.assertEqual((done.returncode, done.stdout, self.log.read_text()), (1, "", ""))
        self.assertRegex(done.stderr, r"Please install .*: flex bison\n")

    def test_a_second_run_is_quiet_and_builds_only_after_a_change(self):
        self.tool("flex", "")
        self.tool("bison", "")
        self.run_script()
        self.assertEqual((self.run_script().stderr, self.log.read_text()), ("", ""))
        os.utime(self.folder / "a copy/build/run.stamp", (0, 0))
        self.assertEqual(self.run_script().stderr, "")
        self.assertIn("cmake --build", self.log.read_text())


class Includes(CommandTest):
    def faults(self, table, **files):
        self.write("docs/architecture.md", "| `platform/` | | |\n" + table)
        for folder, text in files.items():
            self.write(f"src/{folder}/a.c", text)
        done = subprocess.run([ROOT / "scripts/check-includes", self.folder], text=True,
                              capture_output=True)
        self.assertEqual(done.returncode != 0, done.stderr != "")
        return done.stderr

    def test_they_run_one_way(self):
        table = "| `low/` | | `platform` |\n| `high/` | | `low` |\n"
        self.assertEqual(self.faults(table, high='#include "platform/a.h"',
                                     platform="#ifdef X\n#include <unistd.h>"), "")
        self.assertIn("low/ may not include", self.faults(table, low='#include "high/a.h"'))
        self.assertIn("belongs in platform/", self.faults(table, low="#include <unistd.h>"))
        self.assertIn("no row for `other/`", self.faults(table, other=""))
        self.assertIn("not above it", self.faults("| `low/` | | `high` |\n| `high/` | | `low` |"))


class Tests(CommandTest):
    def test_ctest_fails_where_no_test_was_built(self):
        subprocess.run(["cmake", "-S", ROOT, "-B", self.folder, "-DGAMECALC_TESTS=OFF"], check=True,
                       capture_output=True)
        done = subprocess.run(["ctest"], cwd=self.folder, capture_output=True, text=True)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("need cmocka", done.stdout)
