"""Runs the examples in a Markdown page, from top to bottom, in a folder of their own."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from .program import PROGRAM, ROOT, SECONDS_PER_RUN, environment, gamecalc

BLOCK = re.compile(r"^( *)```(\w*)(.*)\n((?:.*\n)*?)\1```$", re.MULTILINE)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
NOT_RUN = ("sh", "text", "json", "c", "cmake", "vim")


def matches(shown, real):
    """A line of `...` stands for any lines, and `...` within a line for any of its text."""
    pattern = ""
    for line in shown.strip("\n").splitlines():
        if line.strip() == "...":
            pattern += r"(?:.*\n)*?"
        else:
            pattern += ".*".join(map(re.escape, line.rstrip().split("..."))) + "\n"
    lines = real.strip("\n").splitlines()
    return re.fullmatch(pattern, "".join(line.rstrip() + "\n" for line in lines)) is not None


def rules_failure(words, text, folder):
    name = next((word for word in words if word.endswith(".rules")), None)
    base = next((word[len("on="):] for word in words if word.startswith("on=")), None)
    if name and (ROOT / name).exists():
        return None if matches(text, (ROOT / name).read_text("utf-8")) else f"{name} differs"
    if name:
        (folder / name).write_text(text, "utf-8")
    arguments = [base, "-e", text] if base else [name or "-"]
    result = gamecalc(*arguments, stdin=text, cwd=folder)
    expected = 1 if "error" in words else 3 if "limit" in words else 0
    return None if result.status == expected else f"exit status {result.status}\n{result.err}"


def console_failures(text, folder, variables):
    if not text.startswith("$ "):
        yield "a console block opens with `$ `"
    for command, shown in COMMAND.findall(text):
        done = subprocess.run(["sh", "-c", command], cwd=folder, env=variables,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, timeout=SECONDS_PER_RUN)
        real = done.stdout.decode()
        is_refusal = re.search("error: |warning: |错误：", shown)
        if matches(shown, real) and done.returncode in ((0, 1, 2, 3) if is_refusal else (0,)):
            yield None
        else:
            yield f"$ {command}\nends with status {done.returncode}, and prints:\n{real[:8000]}"


def block_failures(kind, words, text, folder, variables):
    if kind == "rules":
        return [rules_failure(words, text, folder)]
    if kind == "console":
        return list(console_failures(text, folder, variables))
    return [] if kind in NOT_RUN else [f"a block must be rules, console or one of {NOT_RUN}"]


def failures(path):
    """One entry for each example in the page: None if it passed."""
    page = path.read_text("utf-8")
    found = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for copied in ("rules", "examples"):
            if (ROOT / copied).is_dir():
                shutil.copytree(ROOT / copied, folder / copied)
        variables = environment()
        variables["PATH"] = f"{PROGRAM.parent}:{variables['PATH']}"
        for block in BLOCK.finditer(page):
            indent, kind, words, text = block.groups()
            text = re.sub(f"(?m)^{indent}", "", text)
            line = page.count("\n", 0, block.start()) + 1
            found += [fault and f"line {line}: {fault}"
                      for fault in block_failures(kind, words.split(), text, folder, variables)]
    return found
