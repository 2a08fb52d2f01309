"""The catalogue of messages, and the calls that use it, read from the source."""

import re
import unittest

from harness import ROOT

STRING = r'"(?:[^"\\]|\\.)*"'
ROW = re.compile(rf"^MESSAGE\((\w+),((?:\s*{STRING})+),((?:\s*{STRING})+)\)$", re.MULTILINE)
PLACEHOLDER = re.compile(r"\{([1-9])(\}|\|[^|{}]*\|[^|{}]*\})")
HAN = re.compile("[\u3400-\u9fff]")
TOKEN = re.compile(rf"//.*|{STRING}|'(?:[^'\\]|\\.)+'|\w+|\S")

PARTS = [path.read_text() for path in sorted(ROOT.glob("src/base/messages/*.def"))]
ROWS = {name: ["".join(piece[1:-1] for piece in re.findall(STRING, text)) for text in texts]
        for part in PARTS for name, *texts in ROW.findall(part)}
SOURCES = {path: path.read_text() for pattern in ("src/**/*.[ch]", "grammar/*")
           for path in ROOT.glob(pattern)}


def shown_arguments(pattern):
    return {int(number) for number, rest in PLACEHOLDER.findall(pattern) if rest == "}"}


def calls(source):
    """Each call in C source, as its name and the tokens of each argument."""
    tokens = [token for token in TOKEN.findall(source) if not token.startswith("//")]
    open_calls = []
    for index, token in enumerate(tokens):
        if token in ("(", "[", "{"):
            open_calls.append((tokens[index - 1] if token == "(" else None, [index]))
        elif token == "," and open_calls:
            open_calls[-1][1].append(index)
        elif token in (")", "]", "}"):
            name, marks = open_calls.pop()
            yield name, [tokens[start + 1:end] for start, end in zip(marks, [*marks[1:], index])]


def phrase_macros():
    """The macros that take a message and its arguments, with the message's position in each."""
    definitions = [re.match(r"(\w+)\(([^)]*)\.\.\.\)(.*)", line)
                   for source in SOURCES.values()
                   for line in re.findall(r"#define (.*)", source.replace("\\\n", ""))]
    found = {"PHRASE_PARTS": 0}
    for _ in range(4):
        for name, fixed, body in (match.groups() for match in definitions if match):
            if any(re.search(rf"\b{known}\([^;]*__VA_ARGS__", body) for known in found):
                found[name] = fixed.count(",")
    return found


class Catalogue(unittest.TestCase):
    def test_every_row_has_both_languages(self):
        self.assertEqual(len(ROWS), sum(part.count("\nMESSAGE(") for part in PARTS))
        for name, (english, chinese) in ROWS.items():
            with self.subTest(name):
                self.assertTrue(english and chinese)
                if re.search("[a-z]{3}", PLACEHOLDER.sub("", re.sub("`.*?`", "", english))):
                    self.assertRegex(chinese, HAN)

    def test_both_languages_have_the_same_placeholders(self):
        for name, (english, chinese) in ROWS.items():
            with self.subTest(name):
                self.assertEqual(shown_arguments(english), shown_arguments(chinese))
                for pattern in (english, chinese):
                    self.assertNotRegex(PLACEHOLDER.sub("", pattern), r"\{[1-9]\|")
                    self.assertEqual(pattern.count("`") % 2, 0)

    def test_every_row_is_used(self):
        used = {name for source in SOURCES.values() for name in re.findall(r"\bMSG_(\w+)", source)}
        self.assertEqual(set(ROWS) - used, set())

    def test_each_message_is_given_its_arguments(self):
        macros = phrase_macros()
        checked = 0
        for path, source in SOURCES.items():
            for name, arguments in calls(source) if path.suffix == ".c" else []:
                if name not in macros:
                    continue
                message, *rest = arguments[macros[name]:]
                with self.subTest(f"{path.name}: {' '.join(message)}"):
                    self.assertFalse(message[0].startswith('"'), "words belong in the catalogue")
                    if len(message) == 1 and message[0].startswith("MSG_"):
                        numbers = [int(n) for n, _ in PLACEHOLDER.findall(ROWS[message[0][4:]][0])]
                        self.assertEqual(len(rest), max(numbers, default=0))
                        checked += 1
        self.assertGreater(checked, 100)
