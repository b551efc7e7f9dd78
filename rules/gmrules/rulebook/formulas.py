"""A rulebook's formulas: whole numbers, names, sums and tests."""

import operator
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from gmrules.errors import UserError, quoted
from gmrules.matching import did_you_mean

if TYPE_CHECKING:
    from lark import Lark

MAX_LENGTH = 500
MAX_DEPTH = 60
MAX_VALUE = 1_000_000_000
Lookup = Callable[[str], int]
_Work = Callable[[Lookup], int]

_GRAMMAR = r"""
?start: either
?either: both | either "or" both -> either
?both: negation | both "and" negation -> both
?negation: comparison | "not" negation -> negation
?comparison: sum (COMPARE sum)*
?sum: product | sum "+" product -> add | sum "-" product -> subtract
?product: signed | product "*" signed -> multiply | product "/" signed -> divide
?signed: atom | "-" signed -> minus | "+" signed
?atom: NUMBER -> number | NAME -> name | NAME "(" either ("," either)* ")" -> call | "(" either ")"
COMPARE: "<=" | ">=" | "==" | "!=" | "<" | ">"
NUMBER: /[0-9]{1,9}(?!\w)/
NAME: /[^\W\d]\w*(\.[^\W\d]\w*)?/
%ignore /\s+/
"""
_TESTS = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
}
_SUMS: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": lambda top, bottom: top // bottom if bottom else 0,
}
# Each with the least and the most values that it takes.
_FUNCTIONS = {"min": (1, 99), "max": (1, 99), "abs": (1, 1), "ceil": (1, 1), "if": (3, 3)}


class Formula(NamedTuple):
    value: _Work
    names: frozenset[str]


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr", lexer="basic")


@lru_cache(maxsize=4_000)
def compiled(text: str) -> Formula:
    from lark import UnexpectedInput

    if len(text) > MAX_LENGTH:
        raise UserError(f"A formula can't be over {MAX_LENGTH} characters.")
    try:
        tree = _parser().parse(text.lower())
    except UnexpectedInput:
        hint = " Write == to compare." if "=" in text and "==" not in text else " Dice go in a move's `dice`."
        raise UserError(f"{quoted(text)} is not a formula.{hint}") from None
    names: set[str] = set()
    return Formula(_work(tree, names, 0), frozenset(names))


def _work(node: Any, names: set[str], depth: int) -> _Work:
    """Compile a lark tree into a function that works out only what it needs, so no die is rolled in vain."""
    if depth > MAX_DEPTH:
        raise UserError(f"A formula can't nest more than {MAX_DEPTH} deep.")
    first = node.children[0]
    if node.data == "number":
        number = int(first)
        return lambda _: number
    if node.data == "name":
        names.add(name := str(first))
        return lambda lookup: lookup(name)
    if node.data == "call":
        return _call(str(first), node.children[1:], names, depth + 1)
    if node.data == "comparison":
        tests = [_TESTS[sign] for sign in node.children[1::2]]
        terms = [_work(child, names, depth + 1) for child in node.children[::2]]
        return lambda lookup: int(
            all(test(terms[n](lookup), terms[n + 1](lookup)) for n, test in enumerate(tests))
        )
    left, *rest = (_work(child, names, depth + 1) for child in node.children)
    if node.data == "minus":
        return lambda lookup: -left(lookup)
    if node.data == "negation":
        return lambda lookup: int(not left(lookup))
    [right] = rest
    if node.data == "either":
        return lambda lookup: left(lookup) or right(lookup)
    if node.data == "both":
        return lambda lookup: left(lookup) and right(lookup)
    do = _SUMS[node.data]
    return lambda lookup: max(-MAX_VALUE, min(MAX_VALUE, do(left(lookup), right(lookup))))


def _call(name: str, arguments: list[Any], names: set[str], depth: int) -> _Work:
    if name not in _FUNCTIONS:
        raise UserError(f"There is no function {quoted(name)}.{did_you_mean(name, _FUNCTIONS)}")
    least, most = _FUNCTIONS[name]
    if not least <= len(arguments) <= most:
        raise UserError(f"{name} takes {least} {'value' if least == 1 else 'values'}.")
    if name == "ceil":
        if arguments[0].data != "divide":
            raise UserError("ceil takes a division, as in ceil(might / 2).")
        top, bottom = (_work(child, names, depth) for child in arguments[0].children)
        return lambda lookup: -_SUMS["divide"](-top(lookup), bottom(lookup))
    parts = [_work(argument, names, depth) for argument in arguments]
    if name == "if":
        return lambda lookup: parts[1 if parts[0](lookup) else 2](lookup)
    if name == "abs":
        return lambda lookup: abs(parts[0](lookup))
    pick = min if name == "min" else max
    return lambda lookup: pick(part(lookup) for part in parts)


def value_of(formula: str | int, lookup: Lookup) -> int:
    return formula if isinstance(formula, int) else compiled(formula).value(lookup)
