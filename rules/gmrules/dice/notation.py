"""The grammar: from text to a tree."""

import re
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from gmrules.dice import syntax
from gmrules.dice.checks import kind_named
from gmrules.dice.syntax import (
    Bracket,
    Die,
    Explode,
    Keep,
    Node,
    NotationError,
    Operation,
    Pool,
    Reroll,
    StatRoll,
    Test,
)
from gmrules.errors import quoted

# A modifier is one token, with its number or comparison, so `d6!>4` can't be read as a count.
_GRAMMAR = r"""
?start: comparison | KIND [MINUS] INT -> stat_roll
?comparison: sum | sum COMPARE sum -> operation
?sum: product | sum (PLUS | MINUS) product -> operation
?product: unary | product TIMES unary -> operation
?unary: atom | MINUS unary -> negative | PLUS unary -> positive
?atom: INT -> number | bracket | ROUND bracket -> rounded | pool
bracket: "(" comparison ")"
pool: [INT | bracket] DIE MODIFIER* [COUNT]
KIND: /loach|tar[ea]ntino|lynch/
ROUND: /ceil|floor/
DIE: /d\s*([0-9]+|%|f)/
MODIFIER: /(k[hl]?|d[hl]?)[0-9]*|(!!?|r[ro]?)(\s*(>=|<=|>|<|=)\s*-?[0-9]+|[0-9]+)?/
COUNT.2: /(cs\s*)?(>=|<=|>|<|=)\s*-?[0-9]+|cs[0-9]+/
COMPARE: />=|<=|>|<|=/
TIMES: /[*\/x]/
PLUS: "+"
MINUS: "-"
INT: /[0-9]+/
%ignore " "
"""


def _test(text: str, default: int) -> Test:
    found = re.search(r"(>=|<=|>|<|=)?\s*(-?[0-9]+)$", text)
    return Test(found[1] or "=", int(found[2])) if found else Test("=", default)


def _modifier(token: Token, die: Die) -> syntax.Modifier:
    text, at = str(token), token.start_pos or 0
    if text[0] in "kd":
        drop = text[0] == "d"
        highest = "h" in text if drop else "l" not in text
        return Keep(drop, highest, int(text.lstrip("kdhl") or 1))
    test = _test(text, die.faces[-1] if text[0] == "!" else die.faces[0])
    once = text.startswith("ro")
    if not once and all(map(test.met_by, die.faces)):
        verb = "explode" if text[0] == "!" else "be rerolled"
        raise NotationError(f"Every face of a {die.name} would {verb}, so it can never stop.", at)
    return Explode(test, text.startswith("!!")) if text[0] == "!" else Reroll(test, once)


def _die(token: Token) -> Die:
    sides = token[1:].strip()
    if sides in ("%", "f"):
        return Die("d100" if sides == "%" else "dF")
    if not 1 <= int(sides) <= syntax.MAX_SIDES:
        raise NotationError(f"A die has from 1 to {syntax.MAX_SIDES:,} sides.", token.start_pos or 0)
    return Die(f"d{int(sides)}")


def _constant(node: Node, at: int) -> int:
    if isinstance(node, int):
        return node
    if isinstance(node, Bracket):
        return _constant(node.inner, at)
    if not isinstance(node, Operation):
        raise NotationError("The number of dice must be a fixed number: roll it first.", at)
    right = _constant(node.right, at)
    if node.sign.startswith("/") and right == 0:
        raise NotationError("This divides by zero.", node.at)
    return syntax.OPERATIONS[node.sign](_constant(node.left, at), right)


def _rounding(node: Node, sign: str) -> Node:
    """Give the divisions in `node` a direction. An inner ceil() or floor() has already claimed its own."""
    if isinstance(node, Bracket):
        return Bracket(_rounding(node.inner, sign))
    if isinstance(node, Operation):
        own = sign if node.sign == "/?" else node.sign
        return Operation(own, _rounding(node.left, sign), _rounding(node.right, sign), node.at)
    return node


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    def number(self, token: Token) -> int:
        return int(token)

    def stat_roll(self, kind: Token, minus: Token | None, stat: Token) -> StatRoll:
        return StatRoll(kind_named(kind), -int(stat) if minus else int(stat))

    def operation(self, left: Node, sign: Token, right: Node) -> Operation:
        return Operation({"x": "*", "/": "/?"}.get(sign, str(sign)), left, right, sign.start_pos or 0)

    def negative(self, _: Token, node: Node) -> Node:
        return -node if isinstance(node, int) else Bracket(Operation("-", 0, node))

    def positive(self, _: Token, node: Node) -> Node:
        return node

    def bracket(self, node: Node) -> Bracket:
        return Bracket(node)

    def rounded(self, function: Token, node: Node) -> Node:
        return _rounding(node, "/up" if function == "ceil" else "/")

    def pool(self, count: Token | Bracket | None, sides: Token, *rest: Token | None) -> Pool:
        at = sides.start_pos or 0
        size = _constant(_rounding(count, "/"), at) if isinstance(count, Bracket) else int(count or 1)
        if size < 0:
            raise NotationError("The number of dice can't be negative.", at)
        die = _die(sides)
        *modifiers, counting = rest
        test = _test(counting, 0) if counting else None
        return Pool(size, die, tuple(_modifier(token, die) for token in modifiers if token), test)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


def read_tree(plain: str) -> Node:
    """Parse text that is already in lower case, with plain signs and spaces."""
    try:
        tree: Any = _parser().parse(plain)
    except UnexpectedCharacters as error:
        at = error.pos_in_stream or 0
    except UnexpectedToken as error:
        if error.token.type == "$END":
            lacking = "a closing bracket" if plain.count("(") > plain.count(")") else "a number or dice"
            raise NotationError(f"The roll ends too soon: it needs {lacking}.", len(plain.rstrip())) from None
        at = error.token.start_pos or 0
    else:
        return _rounding(tree, "/")
    if re.match(r"d(?![a-z])", plain[at:]):
        raise NotationError(f"The “d” at character {at + 1} needs a number of sides, as in d6.", at)
    raise NotationError(
        f"Can't read {quoted(plain[at:], 12)} at character {at + 1}. Try 2d6+1 or 4d6kh3.", at
    )
