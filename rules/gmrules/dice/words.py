"""Saying in plain words how an expression was read."""

from gmrules.dice.reading import parse
from gmrules.dice.syntax import Bracket, Explode, Keep, Modifier, Node, Operation, Pool, StatRoll, Test

_TESTS = {"=": "{}", ">": "more than {}", ">=": "{} or more", "<": "less than {}", "<=": "{} or less"}
_SIGNS = {
    "+": "{} plus {}",
    "-": "{} minus {}",
    "*": "{} times {}",
    "/": "{} divided by {} (rounded down)",
    "/up": "{} divided by {} (rounded up)",
}
_DICE = {"dF": "Fudge {}", "d66": "tens-and-units {} (11 to 66)"}


def in_words(text: str) -> str:
    expression = parse(text)
    words = _node(expression.root)
    if expression.repeats > 1:
        words += f"; {expression.repeats} times over"
    return words[0].upper() + words[1:] + "."


def _test(test: Test) -> str:
    return _TESTS[test.sign].format(test.number)


def _modifier(modifier: Modifier) -> str:
    if isinstance(modifier, Keep):
        verb, end = "drop" if modifier.drop else "keep", "highest" if modifier.highest else "lowest"
        return f"{verb} the {end}" + ("" if modifier.number == 1 else f" {modifier.number}")
    if isinstance(modifier, Explode):
        return f"explode on {_test(modifier.test)} into " + (
            "the same die" if modifier.compound else "extra dice"
        )
    return f"reroll {_test(modifier.test)} " + ("once" if modifier.once else "until it's gone")


def _pool(pool: Pool) -> str:
    kind = _DICE.get(pool.die.name, pool.die.name[1:] + "-sided {}")
    count = {1: "one", 2: "two", 3: "three", 4: "four"}.get(pool.size, f"{pool.size} ×")
    parts = [f"{count} {kind.format('die' if pool.size == 1 else 'dice')}", *map(_modifier, pool.modifiers)]
    if pool.counting:
        parts.append(f"count the dice that show {_test(pool.counting)}")
    return ", ".join(parts)


def _operand(node: Node, parent: Operation) -> str:
    tighter = isinstance(node, Operation) and node.sign[0] in "*/" and parent.sign in "+-"
    modified = isinstance(node, Pool) and (node.modifiers or node.counting)
    return f"({_node(node)})" if tighter or modified else _node(node)


def _node(node: Node) -> str:
    if isinstance(node, int):
        return str(node)
    if isinstance(node, Bracket):
        return f"({_node(node.inner)})"
    if isinstance(node, Pool):
        return _pool(node)
    if isinstance(node, StatRoll):
        if node.kind == "lynch":
            return f"Lynch: d6 + {node.stat}; 10 or more succeeds, 7 to 9 succeeds with a twist"
        return f"{node.kind}: {'2d4' if node.kind == 'loach' else '2d6'}, succeeding on {node.stat} or less"
    left, right = _operand(node.left, node), _operand(node.right, node)
    if node.sign in _SIGNS:
        return _SIGNS[node.sign].format(left, right)
    return f"1 if the total of {left} is {_TESTS[node.sign].format(right)}, otherwise 0"
