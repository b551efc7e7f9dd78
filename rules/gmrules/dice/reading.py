"""Reading a whole line: labels, repeats, limits, and mistakes that the grammar can't see."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate

from gmrules.dice import syntax
from gmrules.dice.distribution import Budget, TooCostly
from gmrules.dice.evaluation import distribution_of
from gmrules.dice.syntax import (
    Bracket,
    Die,
    Explode,
    Expression,
    Keep,
    Node,
    NotationError,
    Operation,
    Pool,
    StatRoll,
)

_SIGNS = str.maketrans("−–—‐‑‒×∗·÷", "------***/")
_UNBOUNDED = 10**30
_DIVISOR_BUDGET = 200_000


def _plain(text: str) -> str:
    """One character for each character, so that error positions hold for the text as typed."""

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
    text = text.replace("≥", ">=").replace("≤", "<=")
    plain, repeats, start = _plain(text), 1, 0
    if repeated := re.match(r" *([0-9]+) *#", plain):
        repeats, start = int(repeated[1]), repeated.end()
        if not 1 <= repeats <= syntax.MAX_DICE:
            raise NotationError(f"A roll repeats from 1 to {syntax.MAX_DICE:,} times.")
    body = " " * start + plain[start:].partition("#")[0]
    if not body.strip():
        raise NotationError("Type a roll, such as 2d6+1.", start)
    if re.match(r" *- *[0-9]+ *d", body):
        raise NotationError("The number of dice can't be negative. To subtract a roll, write -(2d6).", start)
    for at, depth in enumerate(accumulate((c == "(") - (c == ")") for c in body)):
        if depth > syntax.MAX_BRACKETS:
            raise NotationError(f"Brackets may go {syntax.MAX_BRACKETS} levels deep at most.", at)
    root = _read(body)
    if _count_dice(root) * repeats > syntax.MAX_DICE:
        raise NotationError(f"A roll may use {syntax.MAX_DICE:,} dice at most.", start)
    _bounds(root)
    return Expression(text[: len(body)].strip(), root, repeats, text[len(body) + 1 :].strip())


def _read(body: str) -> Node:
    """Loading the grammar would double the time of a command, so the commonest rolls do without it."""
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


def _pool_bounds(pool: Pool) -> tuple[int, int]:
    fewest = most = pool.size
    low, high = pool.die.faces[0], pool.die.faces[-1]
    for modifier in pool.modifiers:
        if isinstance(modifier, Keep):
            fewest, most = (span.stop - span.start for span in map(modifier.span, (fewest, most)))
        elif isinstance(modifier, Explode) and modifier.compound:
            low, high = (low if low > 0 else -_UNBOUNDED), _UNBOUNDED
        elif isinstance(modifier, Explode):
            most = _UNBOUNDED
    return (0, most) if pool.counting else (min(low * fewest, low * most), high * most)


def _bounds(node: Node) -> tuple[int, int]:
    """Limits that the total can't pass. On the way, refuses any division that could be by zero."""
    if isinstance(node, int):
        return node, node
    if isinstance(node, Bracket):
        return _bounds(node.inner)
    if isinstance(node, Pool):
        return _pool_bounds(node)
    if isinstance(node, StatRoll):
        return 1, 12 + node.stat
    left, right = _bounds(node.left), _bounds(node.right)
    if node.sign[0] in "<>=":
        return 0, 1
    divisors = list(right)
    if node.sign[0] == "/" and right[0] <= 0 <= right[1]:
        try:
            divisors = list(distribution_of(node.right, Budget(_DIVISOR_BUDGET)).weights)
        except TooCostly:
            divisors = [0]
        if 0 in divisors:
            raise NotationError(f"The division at character {node.at + 1} could be by zero.", node.at)
    corners = [syntax.OPERATIONS[node.sign](a, b) for a in left for b in divisors]
    return min(corners), max(corners)
