"""Reading a whole line: labels, repeats, limits, and mistakes that the grammar can't see."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate

from gmrules.dice import syntax
from gmrules.dice.bounds import bounds
from gmrules.dice.syntax import (
    Bracket,
    Die,
    Expression,
    Node,
    NotationError,
    Operation,
    Pool,
    StatRoll,
)
from gmrules.text import joined

_BRACKETED_LABEL = re.compile(r"\[([^\[\]]*)\]")
_SIGNS = str.maketrans("−–—‐‑‒×∗·÷", "------***/")


def _plain(text: str) -> str:
    """Normalise case, signs and spaces one character for one, so that error positions fit the typed text."""

    def plain(character: str) -> str:
        if character.isspace() or unicodedata.category(character) == "Cf":
            return " "
        return character.lower() if character.isascii() else character

    return "".join(map(plain, text.translate(_SIGNS)))


@lru_cache(maxsize=256)
def parse(text: str) -> Expression:
    """Read an expression, or raise NotationError."""
    if len(text) > syntax.MAX_LENGTH:
        raise NotationError(f"A roll may be {syntax.MAX_LENGTH} characters long at most.", syntax.MAX_LENGTH)
    text = text.replace("≥", ">=").replace("≤", "<=").replace("≠", "<>")
    plain = _BRACKETED_LABEL.sub(lambda label: " " * len(label[0]), _plain(text))
    repeats, start = 1, 0
    if repeated := re.match(r" *([0-9]+) *#", plain):
        repeats, start = int(repeated[1]), repeated.end()
        if not 1 <= repeats <= syntax.MAX_DICE:
            raise NotationError(f"A roll repeats from 1 to {syntax.MAX_DICE:,} times.")
    body = " " * start + plain[start:].partition("#")[0]
    _check_shape(body, start)
    root = _read(body)
    if _count_dice(root) * repeats > syntax.MAX_DICE:
        raise NotationError(f"A roll may use {syntax.MAX_DICE:,} dice at most.", start)
    bounds(root)
    written, label = text[: len(body)], text[len(body) + 1 :]
    labels = [part.strip() for part in (*_BRACKETED_LABEL.findall(written), label)]
    return Expression(_BRACKETED_LABEL.sub("", written).strip(), root, repeats, joined(", ", *labels))


def _check_shape(body: str, start: int) -> None:
    if not body.strip():
        raise NotationError("Type a roll, such as 2d6+1.", start)
    if re.match(r" *- *[0-9]+ *[dw]", body):
        raise NotationError("The number of dice can't be negative. To subtract a roll, write -(2d6).", start)
    for at, depth in enumerate(accumulate({"(": 1, ")": -1}.get(letter, 0) for letter in body)):
        if depth > syntax.MAX_BRACKETS:
            raise NotationError(f"Brackets may go {syntax.MAX_BRACKETS} levels deep at most.", at)


def _read(body: str) -> Node:
    """Parse a roll into a tree. Plain NdS skips the grammar, whose loading would double a command's time."""
    if plain := re.fullmatch(r" *([0-9]*)d([1-9][0-9]{0,3}) *", body):
        return Pool(int(plain[1] or 1), Die(f"d{plain[2]}"), (), None)
    from gmrules.dice.notation import read_tree

    return read_tree(body)


def _count_dice(node: Node) -> int:
    if isinstance(node, Bracket):
        return _count_dice(node.inner)
    if isinstance(node, Operation):
        return _count_dice(node.left) + _count_dice(node.right)
    if isinstance(node, StatRoll):
        return 2
    return node.size if isinstance(node, Pool) else 0
