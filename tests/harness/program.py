"""Running the program under test."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("GAMECALC", ROOT / "build" / "gamecalc")).resolve()
SANITIZED = os.environ.get("GAMECALC_SANITIZED") == "ON"
SECONDS_PER_RUN = 120
SLOW_JOB = ("simulate", "bobing", "--throws", "1e10", "--threads", "1")

if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)


def environment(**changes):
    """The same for every user: English, and a sanitizer's finding never looks like status 1."""
    ignored = ("LC_", "LANG", "NO_COLOR", "COLUMNS")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ignored)}
    return {**kept, "LANG": "C.UTF-8", "ASAN_OPTIONS": "exitcode=99",
            "UBSAN_OPTIONS": "exitcode=99", **changes}


@dataclass
class Result:
    status: int
    out: str
    err: str

    def json(self):
        return json.loads(self.out)


def gamecalc(*arguments, stdin=b"", cwd=ROOT, env=None, **options):
    """Runs the program. `env` adds variables, and other options go to subprocess.run."""
    options.setdefault("stdout", subprocess.PIPE)
    stdin = stdin.encode() if isinstance(stdin, str) else stdin
    options["input" if isinstance(stdin, bytes) else "stdin"] = stdin
    done = subprocess.run([PROGRAM, *arguments], cwd=cwd, env=environment(**(env or {})),
                          stderr=subprocess.PIPE, timeout=SECONDS_PER_RUN, **options)
    return Result(done.returncode, (done.stdout or b"").decode(), done.stderr.decode())


class CommandTest(unittest.TestCase):
    """Each test has an empty folder of its own, in which the program runs."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def ends(self, status, *arguments, **options):
        options.setdefault("cwd", self.folder)
        result = gamecalc(*arguments, **options)
        self.assertEqual(result.status, status, f"gamecalc {arguments}\n{result.err}")
        return result

    def output(self, *arguments, **options):
        """The standard output of a run that must succeed."""
        return self.ends(0, *arguments, **options).out

    def document(self, *arguments, **options):
        """The JSON of a run that must succeed."""
        return self.ends(0, *arguments, "--format", "json", **options).json()

    def refusal(self, status, *arguments, **options):
        """The standard error of a run that must fail with this status, and print no result."""
        result = self.ends(status, *arguments, **options)
        self.assertEqual(result.out, "")
        return result.err
