"""The grammar: from text to a tree."""

import re
from collections.abc import Iterable
from functools import cache, partial, reduce
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from gmrules.dice import syntax
from gmrules.dice.bounds import reach_of
from gmrules.dice.checks import kind_named
from gmrules.dice.syntax import (
    Bracket,
    Clamp,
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
# An `x` straight after a die explodes it, unless something to multiply by follows.
_GRAMMAR = r"""
?start: comparison -> whole | KIND [MINUS] INT -> stat_roll
?comparison: sum | sum COMPARE sum -> operation
?sum: product | sum (PLUS | MINUS) product -> operation
?product: unary | product TIMES unary -> operation
?unary: atom | MINUS unary -> negative | PLUS unary -> positive
?atom: INT -> number | bracket | ROUND bracket -> rounded | ABS bracket -> absolute | pool
     | EXTREME "(" comparison ("," comparison)+ ")" -> extreme
bracket: "(" comparison ")"
pool: [INT | bracket] die MODIFIER* [COUNT] [FAILURE]
die: DIE | DIE_OF "(" comparison ")"
KIND: /loach|tar[ea]ntino|lynch/
ROUND: /ceil|floor|round/
ABS: "abs"
EXTREME: /min|max/
DIE: /[dw]\s*([0-9]+|%|f)/
DIE_OF: /[dw](?=\s*\()/
MODIFIER.1: /(k[hl]?|d[hl]?)[0-9]*|(min?|max?)\s*-?[0-9]+|(!!?p?|r[ro]?)(\s*SIGN\s*-?[0-9]+|[0-9]+)?/
          | /(?<!\s)x(SIGN\s*-?[0-9]+|(?!\s*(-\s*)?([0-9(dw]|ceil|floor|round|abs|m..\s*\()))/
COUNT.2: /(cs\s*)?SIGN\s*-?[0-9]+|cs[0-9]+/
FAILURE: /f\s*SIGN?\s*-?[0-9]+/
COMPARE: /SIGN/
TIMES: /\/\/|[*\/x%]/
PLUS: "+"
MINUS: "-"
INT: /[0-9]+/
%ignore " "
""".replace("SIGN", "(?:>=|<=|<>|==|>|<|=)")
# "/?" is a division that no ceil(), floor() or round() has claimed yet.
_SPELLINGS = {"x": "*", "/": "/?", "//": "/", "==": "="}
_ROUNDINGS = {"ceil": "/up", "floor": "/", "round": "/near"}


def _test(text: str, default: int) -> Test:
    found = re.search(r"([<>=]{1,2})?\s*(-?[0-9]+)$", text)
    if not found:
        return Test("=", default)
    sign = found[1] or "="
    return Test(_SPELLINGS.get(sign, sign), int(found[2]))


def _modifier(text: str, die: Die) -> syntax.Modifier:
    if text[0] in "kd":
        drop = text[0] == "d"
        highest = "h" in text if drop else "l" not in text
        return Keep(drop, highest, int(text.lstrip("kdhl") or 1))
    if text[0] == "m":
        return Clamp("min" if text[1] == "i" else "max", int(text.lstrip("minax ")))
    if text[0] == "r":
        return Reroll((_test(text, die.faces[0]),), once=text.startswith("ro"))
    return Explode(_test(text, die.faces[-1]), compound=text.startswith("!!"), penalty=text.count("p"))


def _modifiers(tokens: Iterable[Token], die: Die) -> tuple[syntax.Modifier, ...]:
    modifiers: list[syntax.Modifier] = []
    for token in tokens:
        new, last = _modifier(str(token), die), modifiers[-1] if modifiers else None
        if isinstance(new, Reroll) and isinstance(last, Reroll) and not (new.once or last.once):
            new = Reroll(
                (*last.tests, *new.tests), once=False
            )  # or the second could bring back the first's face
            modifiers.pop()
        if isinstance(new, Explode) and all(map(new.test.met_by, die.faces)):
            raise NotationError(
                f"Every face of a {die.name} would explode, so it can never stop.", _place(token)
            )
        if isinstance(new, Reroll) and not new.once and all(map(new.applies_to, die.faces)):
            raise NotationError(
                f"Every face of a {die.name} would be rerolled, so it can never stop.", _place(token)
            )
        modifiers.append(new)
    return tuple(modifiers)


def _place(token: Token) -> int:
    return token.start_pos or 0


def _die(sides: str, at: int) -> Die:
    if sides in ("%", "f"):
        return Die("d100" if sides == "%" else "dF")
    if not 1 <= int(sides) <= syntax.MAX_SIDES:
        raise NotationError(f"A die has from 1 to {syntax.MAX_SIDES:,} sides.", at)
    return Die(f"d{int(sides)}")


def _could_pass(pool: Pool, test: Test) -> bool:
    _, _, low, high = reach_of(pool)
    if all(isinstance(modifier, Keep | Reroll) for modifier in pool.modifiers):
        return any(map(test.met_by, pool.die.faces))
    return test.met_by(low) or test.met_by(high) or low < test.number < high


def _without_last_count(node: Node) -> Node:
    if isinstance(node, Operation):
        return node._replace(right=_without_last_count(node.right))
    return node._replace(counting=None, bare=False) if isinstance(node, Pool) else node


def _comparing_total(node: Node) -> Node:
    """Reread a final bare comparison as a test of the total, where counting dice would be senseless."""
    last = node
    while isinstance(last, Operation) and last.sign not in syntax.COMPARISONS:
        last = last.right
    if not (isinstance(last, Pool) and last.bare and last.counting):
        return node
    counts = [pool for pool in syntax.pools_in(node) if pool.counting]
    is_single = reach_of(last).most == 1 or (
        last.size == 1 and any(isinstance(m, Explode) for m in last.modifiers)
    )
    if (last is not node and is_single and len(counts) == 1) or not _could_pass(last, last.counting):
        return Operation(last.counting.sign, _without_last_count(node), last.counting.number)
    return node


def _constant(node: Node, at: int) -> int:
    if isinstance(node, int):
        return node
    if isinstance(node, Bracket):
        return _constant(node.inner, at)
    if not isinstance(node, Operation):
        raise NotationError(
            "The number of dice, and of their sides, must be a fixed number: roll it first.", at
        )
    right = _constant(node.right, at)
    if node.sign in syntax.DIVISIONS and right == 0:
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

    def whole(self, node: Node) -> Node:
        return _comparing_total(node)

    def stat_roll(self, kind: Token, minus: Token | None, stat: Token) -> StatRoll:
        return StatRoll(kind_named(kind), -int(stat) if minus else int(stat))

    def operation(self, left: Node, sign: Token, right: Node) -> Operation:
        return Operation(_SPELLINGS.get(sign, str(sign)), left, right, _place(sign))

    def negative(self, _: Token, node: Node) -> Node:
        return -node if isinstance(node, int) else Bracket(Operation("-", 0, node))

    def positive(self, _: Token, node: Node) -> Node:
        return node

    def bracket(self, node: Node) -> Bracket:
        return Bracket(_comparing_total(node))

    def rounded(self, function: Token, node: Node) -> Node:
        return _rounding(node, _ROUNDINGS[function])

    def absolute(self, _: Token, node: Bracket) -> Node:
        return Bracket(Operation("abs", node.inner, 0))

    def extreme(self, function: Token, *nodes: Node) -> Node:
        return Bracket(reduce(partial(Operation, str(function)), map(_comparing_total, nodes)))

    def die(self, token: Token, worked_out: Node | None = None) -> tuple[Die, int]:
        at = _place(token)
        sides = token[1:].strip() if worked_out is None else str(_constant(_rounding(worked_out, "/"), at))
        return _die(sides, at), at

    def pool(self, count: Token | Bracket | None, placed_die: tuple[Die, int], *rest: Token | None) -> Pool:
        die, at = placed_die
        size = _constant(_rounding(count, "/"), at) if isinstance(count, Bracket) else int(count or 1)
        if size < 0:
            raise NotationError("The number of dice can't be negative.", at)
        *modifiers, counting, failing = rest
        if failing and not counting:
            raise NotationError(
                "Failures are taken from successes, so count those first, as in 4d6>4f1.", _place(failing)
            )
        return Pool(
            size,
            die,
            modifiers=_modifiers(filter(None, modifiers), die),
            counting=_test(counting, 0) if counting else None,
            failing=_test(failing, 0) if failing else None,
            bare=bool(counting and not failing and not counting.startswith("cs")),
        )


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
