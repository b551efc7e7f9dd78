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
NAME: /[^\W\d]\w*(\.[^\W\d]\w*){0,2}/
%ignore /\s+/
"""
TESTS = {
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
_OF_A_POOL = {"highest": (1, 1), "lowest": (1, 1), "matches": (1, 1), "faces": (2, 3)}
_OF_A_LIST = {"sum": (1, 1), "entries": (1, 1)}
_FLIPPED = {"<=": ">=", ">=": "<=", "<": ">", ">": "<", "==": "==", "!=": "!="}
# Parts a name from what is read off it, as in "gear.slots#sum", "pool#faces:4:6" or "save#?<=:9".
READING = "#"
TEST = "?"  # parts a reading from a test of it
ANY_FACES = "pool"  # among a formula's names, stands for whatever it reads off a pool's faces


class Formula(NamedTuple):
    value: _Work
    names: frozenset[str]


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr", lexer="basic")


@lru_cache(maxsize=4_000)
def compiled(text: str, dice: frozenset[str] = frozenset()) -> Formula:
    """Compile a formula. A comparison with one of `dice` asks only whether it holds, so odds branch less."""
    from lark import UnexpectedInput

    if len(text) > MAX_LENGTH:
        raise UserError(f"A formula can't be over {MAX_LENGTH} characters.")
    try:
        tree = _parser().parse(text.lower())
    except UnexpectedInput:
        hint = " Write == to compare." if "=" in text and "==" not in text else " Dice go in a move's `dice`."
        raise UserError(f"{quoted(text)} is not a formula.{hint}") from None
    compiler = _Compiler(dice)
    return Formula(compiler.work(tree, 0), frozenset(compiler.names))


def names_in(formula: str | int | None) -> frozenset[str]:
    return compiled(formula).names if isinstance(formula, str) else frozenset()


def _name_of(node: Any) -> str:
    return str(node.children[0]) if node.data == "name" else ""


class _Compiler:
    """Turns a lark tree into a function that works out only what it needs, so no die is rolled in vain."""

    def __init__(self, dice: frozenset[str]) -> None:
        self._dice = dice
        self.names: set[str] = set()

    def _reading(self, name: str) -> _Work:
        self.names.add(name)
        return lambda lookup: lookup(name)

    def work(self, node: Any, depth: int) -> _Work:
        if depth > MAX_DEPTH:
            raise UserError(f"A formula can't nest more than {MAX_DEPTH} deep.")
        first, *others = node.children
        if node.data == "number":
            number = int(first)
            return lambda _: number
        if node.data == "name":
            return self._reading(str(first))
        if node.data == "call":
            return self._call(str(first), others, depth + 1)
        if node.data == "comparison":
            terms, signs = node.children[::2], node.children[1::2]
            tests = [self._test(terms[n], str(sign), terms[n + 1], depth + 1) for n, sign in enumerate(signs)]
            return (lambda lookup: int(all(test(lookup) for test in tests))) if tests[1:] else tests[0]
        left, *rest = (self.work(child, depth + 1) for child in node.children)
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

        def bounded(lookup: Lookup) -> int:
            value = do(left(lookup), right(lookup))
            return value if abs(value) <= MAX_VALUE else MAX_VALUE if value > 0 else -MAX_VALUE

        return bounded

    def _test(self, first: Any, sign: str, second: Any, depth: int) -> _Work:
        left, right, test = self.work(first, depth), self.work(second, depth), TESTS[sign]
        if tested := self._tested(first):
            return lambda lookup: lookup(f"{tested}{TEST}{sign}:{right(lookup)}")
        if tested := self._tested(second):
            return lambda lookup: lookup(f"{tested}{TEST}{_FLIPPED[sign]}:{left(lookup)}")
        return lambda lookup: int(test(left(lookup), right(lookup)))

    def _tested(self, node: Any) -> str:
        """Return the name of what one side of a comparison reads off some dice, if it does no more."""
        if (die := _name_of(node)) in self._dice:
            return die + READING
        if node.data != "call" or node.children[0] not in _OF_A_POOL:
            return ""
        function, subject, *bounds = node.children
        if (die := _name_of(subject)) not in self._dice or any(one.data != "number" for one in bounds):
            return ""
        numbers = (str(int(one.children[0])) for one in (*bounds[:1], *bounds[-1:]))
        return ":".join((f"{die}{READING}{function}", *numbers))

    def _call(self, name: str, arguments: list[Any], depth: int) -> _Work:
        known = _FUNCTIONS | _OF_A_POOL | _OF_A_LIST
        if name not in known:
            raise UserError(f"There is no function {quoted(name)}.{did_you_mean(name, known)}")
        least, most = known[name]
        if not least <= len(arguments) <= most:
            raise UserError(f"{name} takes {least} {'value' if least == 1 else 'values'}.")
        subject = _name_of(arguments[0])
        is_over_a_list = name in ("min", "max") and not arguments[1:] and "." in subject[2:]
        if name not in _FUNCTIONS or is_over_a_list:
            return self._read_off(subject, name, [self.work(one, depth) for one in arguments[1:]])
        if name == "ceil":
            if arguments[0].data != "divide":
                raise UserError("ceil takes a division, as in ceil(might / 2).")
            top, bottom = (self.work(child, depth) for child in arguments[0].children)
            return lambda lookup: -_SUMS["divide"](-top(lookup), bottom(lookup))
        parts = [self.work(argument, depth) for argument in arguments]
        if name == "if":
            return lambda lookup: parts[1 if parts[0](lookup) else 2](lookup)
        if name == "abs":
            return lambda lookup: abs(parts[0](lookup))
        pick = min if name == "min" else max
        if len(parts) == 2:  # the usual case, which a duel works out thousands of times
            first, second = parts
            return lambda lookup: pick(first(lookup), second(lookup))
        return lambda lookup: pick([part(lookup) for part in parts])

    def _read_off(self, subject: str, function: str, bounds: list[_Work]) -> _Work:
        if not subject:
            raise UserError(f"{function} takes the name of {'dice' if function in _OF_A_POOL else 'a list'}.")
        name = f"{subject}{READING}{function}"
        if function not in _OF_A_POOL:
            return self._reading(name)
        self.names.add(f"{subject}{READING}{ANY_FACES}")
        if bounds:
            return lambda lookup: lookup(f"{name}:{bounds[0](lookup)}:{bounds[-1](lookup)}")
        return lambda lookup: lookup(name)


def value_of(formula: str | int, lookup: Lookup) -> int:
    return formula if isinstance(formula, int) else compiled(formula).value(lookup)
