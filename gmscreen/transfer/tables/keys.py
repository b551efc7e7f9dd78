"""A table's first column: 3, 01–40, 99-00, "1, 2", -2 to 0, 10+, and ranges that became dates."""

import re
from functools import lru_cache
from typing import NamedTuple

from gmrules import UserError
from gmrules.dice import parse
from gmrules.matching import fold
from gmrules.random_tables import Span

OPEN = 10**9
_DIGIT = re.compile(r"\d")
_PLAIN = re.compile("[0-9]{1,6}")
_DASH = "[-‐‑‒–—―−~]"
_NUMBER = r"[-+−–]?\d{1,6}(?:\.0+)?%?"
_UP_TO = r"->|→|to|\.\.\.?|…"  # besides a dash
_ONE = (
    rf"(?:{_NUMBER} ?(?:{_DASH}{{1,2}}?|{_UP_TO}) ?{_NUMBER}|{_NUMBER} ?\+|"
    rf"{_NUMBER} (?:or|and) (?:more|higher|above|over|up|less|lower|below|under)|"
    rf"(?:[<>]=?|[≤≥]) ?{_NUMBER}|{_NUMBER})"
)
KEY = rf"{_ONE}(?:(?: ?[,;&] ?| or | and ){_ONE}){{0,50}}"
_MONTHS = (
    "jan|ene|gen", "f[eé][bv]", "m[aä]r|mrz|mrt", "a[pvb]r", "ma[yig]|mei", "jun|juin|giu",
    "jul|juil|lug", "a[ug][go]|ao[uû]", "se[pt]", "o[ckt]t|out", "nov", "d[eéi][cz]",
)  # fmt: skip
_MONTH = rf"(?:{'|'.join(_MONTHS)})\w{{0,6}}\.?"
DATE = (
    rf"\d{{1,2}}[-/. ]{{1,2}}{_MONTH}(?:[-/ ]\d{{2,4}})?|{_MONTH}[-/ ]\d{{1,2}}(?:, \d{{4}})?|"
    rf"\d{{1,4}}[-/.]\d{{1,2}}[-/.]\d{{2,4}}(?:[ t]00:00\S*)?"
)
_DIE = re.compile(
    r"(?<![^\W_])(\d{0,3} ?[dw](?:\d{1,5}|%|f)(?:k[hl]\d?)?(?: ?[-+−] ?(?:\d{0,2}d)?\d{1,3})?)(?![^\W_])"
)


class Key(NamedTuple):
    """The rolls that pick a row."""

    spans: tuple[Span, ...]
    zeros: bool = False  # it has 00 in it
    dated: bool = False  # a spreadsheet turned it into a date


def _number(text: str) -> int:
    return int(re.sub(r"\.0+|%", "", text).replace("−", "-").replace("–", "-"))


def _span(text: str) -> Span:
    if ranged := re.fullmatch(rf"({_NUMBER}) ?(?:{_DASH}|{_UP_TO}) ?({_NUMBER})", text):
        low, high = _number(ranged[1]), _number(ranged[2])
        return (low, -high) if 0 <= low <= -high and "--" in text else (low, high)
    value = _number(re.findall(_NUMBER, text)[0])
    if re.search(r"\+$|more|higher|above|over|up|[>≥]", text):
        return value + bool(re.match(">(?!=)", text)), OPEN
    if re.search("less|lower|below|under|[<≤]", text):
        return -OPEN, value - bool(re.match("<(?!=)", text))
    return value, value


def _undated(text: str) -> Span:
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    month = next((n for n, names in enumerate(_MONTHS, 1) if re.search(names, text)), None)
    first, second = (numbers[0], month) if month else numbers[1:3] if numbers[0] > 99 else numbers[:2]
    return min(first, second), max(first, second)


def read_key(cell: str) -> Key | None:
    if _PLAIN.fullmatch(cell):  # as most keys of a long table are
        number = int(cell)
        return Key(((number, number),), zeros=number == 0 and len(cell) > 1)
    return _read_any_key(cell)


@lru_cache(maxsize=1024)
def _read_any_key(cell: str) -> Key | None:
    if not _DIGIT.search(cell, 0, 30):
        return None
    text = fold(cell[:300]).lstrip("'").replace("...", "..")
    if re.fullmatch(DATE, text):
        return Key((_undated(text),), dated=True)
    text = re.sub(r"^\((.*)\)$|^(.*\d)[.):]$", r"\1\2", text)
    if not re.fullmatch(KEY, text):
        return None
    parts = re.split(r" ?[,;&] ?| (?:or|and) (?=[-+−\d<>≤≥])", text)
    try:
        return Key(tuple(map(_span, parts)), zeros=bool(re.search(r"(?<![\d.])00+(?!\d)", text)))
    except (ValueError, IndexError):
        return None


def die_in(text: str) -> str:
    """Return the die that a heading such as "Roll (2d6)" names, in our notation, or "" if there is none."""
    found = _DIE.search(fold(text[:300]))
    if not found:
        return ""
    die = re.sub(r"^1d", "d", found[1].replace(" ", "").replace("w", "d").replace("−", "-"))
    die = re.sub("d%|d00$", "d100", die).replace("df", "dF")
    try:
        parse(die)
    except UserError:
        return ""
    return die


def without_die(text: str) -> str:
    if not die_in(text):
        return text
    die = rf"(?:roll )?{_DIE.pattern}"
    # In "(d66, by night)" the brackets stay, for the rest of what is in them.
    pattern = rf"(?i)(?<=\(){die}[,;] ?|(?!\({die}[,;])\(?{die}\)?(?: for\b)?"
    return (re.sub(pattern, "", text[:300], count=1) + text[300:]).strip(" :-–—")


def follows(last: int, coming: int) -> bool:
    """Return whether `coming` is the roll after `last`: the next number, or 21 after 16 on digit dice."""
    before, after = str(last), str(coming)
    if coming == last + 1 or not (len(before) == len(after) and before.isdecimal()):
        return coming == last + 1
    return any(
        int(after[:cut]) == int(before[:cut]) + 1 and set(after[cut:]) == {"1"} and min(before[cut:]) > "2"
        for cut in range(1, len(before))
    )
