"""Checks on a JSON document: `PATH = VALUE` and `PATH ~ NUMBER`."""

import json
import re
from fractions import Fraction

STEP = r'\.?\w+|\[(?:"(?:[^"\\]|\\.)*"|[^\]]*)\]'
CHECK = re.compile(rf"((?:{STEP})+)\s+([=~])\s+(.*)")
NAMING_KEYS = ("name", "value", "seat", "to", "kind", "game")
ABSENT = object()


def written(text):
    """A value as a test writes it: JSON, or else bare text."""
    try:
        return json.loads(text)
    except ValueError:
        return text


def same(got, text):
    return got == text or json.dumps(got) == json.dumps(written(text))


def select(entries, selector):
    if re.fullmatch(r"#\d+", selector):
        position = int(selector[1:])
        return entries[position] if position < len(entries) else ABSENT
    keyed = re.fullmatch(r"\w+=[^,]+(,\s*\w+=[^,]+)*", selector)
    for entry in entries:
        if keyed:
            pairs = [pair.strip().split("=", 1) for pair in selector.split(",")]
        else:
            pairs = [(next((key for key in NAMING_KEYS if key in entry), None), selector)]
        if all(same(entry.get(key), text) for key, text in pairs):
            return entry
    return ABSENT


def follow(value, steps):
    if not steps or value is ABSENT:
        return value
    step, rest = steps[0], steps[1:]
    key = step[1:-1] if step.startswith("[") else step.lstrip(".")
    if isinstance(value, dict):
        return follow(value.get(key, ABSENT), rest)
    if not isinstance(value, list):
        return ABSENT
    if step == "[*]":
        return [follow(entry, rest) for entry in value]
    if step == ".length":
        return len(value)
    return follow(select(value, key), rest)


def is_near(got, text):
    """Within the stated distance, or else right to the last digit written."""
    number, _, distance = text.partition(" within ")
    decimals = len(number.partition(".")[2])
    allowed = Fraction(distance) if distance else Fraction(1, 2 * 10 ** decimals)
    if not isinstance(got, (int, float, str)):
        return False
    return abs(Fraction(got) - Fraction(number)) <= allowed


def mismatch(document, check):
    """What is wrong, or None."""
    path, relation, text = CHECK.fullmatch(check).groups()
    steps = re.findall(STEP, path)
    if text == "absent" and follow(document, steps[:-1]) is ABSENT:
        return f"{check}: the path ends early"
    got = follow(document, steps)
    if got is ABSENT:
        return None if text == "absent" else f"{check}: there is no such entry"
    if isinstance(got, list) and ABSENT in got:
        return f"{check}: an entry has no such key"
    if isinstance(got, dict) and not text.startswith("{"):
        got = got.get("probability", got.get("value", got))
    if is_near(got, text) if relation == "~" else same(got, text):
        return None
    return f"{check}: got {json.dumps(got, ensure_ascii=False)[:300]}"
