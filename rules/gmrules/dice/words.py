"""Saying in plain words how an expression was read."""

from gmrules.dice.reading import parse
from gmrules.dice.remarks import other_meanings, pointless
from gmrules.dice.syntax import Bracket, Clamp, Explode, Keep, Modifier, Node, Operation, Pool, StatRoll, Test
from gmrules.text import capitalised, joined

_TESTS = {
    "=": "{}",
    "<>": "anything but {}",
    ">": "more than {}",
    ">=": "{} or more",
    "<": "less than {}",
    "<=": "{} or less",
}
_SIGNS = {
    "+": "{} plus {}",
    "-": "{} minus {}",
    "*": "{} times {}",
    "/": "{} divided by {} (rounded down)",
    "/up": "{} divided by {} (rounded up)",
    "/near": "{} divided by {} (rounded to the nearest)",
    "%": "the remainder of {} divided by {}",
    "min": "the lower of {} and {}",
    "max": "the higher of {} and {}",
    "abs": "{} without its sign",
}
_DICE = {"dF": "Fudge {}", "d66": "tens-and-units {} (11 to 66)"}


def in_words(text: str) -> str:
    expression = parse(text)
    words = _node(expression.root)
    if expression.repeats > 1:
        words += f"; {expression.repeats} times over"
    return joined(" ", f"{capitalised(words)}.", pointless(text), *other_meanings(text))


def _test(test: Test) -> str:
    return _TESTS[test.sign].format(test.number)


def _modifier(modifier: Modifier) -> str:
    if isinstance(modifier, Keep):
        words = f"{'drop' if modifier.drop else 'keep'} the {'highest' if modifier.highest else 'lowest'}"
        return words if modifier.number == 1 else f"{words} {modifier.number}"
    if isinstance(modifier, Clamp):
        return f"each counting as at {'least' if modifier.sign == 'min' else 'most'} {modifier.number}"
    if isinstance(modifier, Explode):
        words = (
            f"explode on {_test(modifier.test)} into {'the same die' if modifier.compound else 'extra dice'}"
        )
        return f"{words}, each 1 less" if modifier.penalty else words
    faces = " and ".join(map(_test, modifier.tests))
    if modifier.once:
        return f"reroll {faces} once"
    return f"reroll {faces} until they're gone" if modifier.tests[1:] else f"reroll {faces} until it's gone"


def _pool(pool: Pool) -> str:
    kind = _DICE.get(pool.die.name, pool.die.name[1:] + "-sided {}")
    count = {1: "one", 2: "two", 3: "three", 4: "four"}.get(pool.size, f"{pool.size} ×")
    parts = [f"{count} {kind.format('die' if pool.size == 1 else 'dice')}", *map(_modifier, pool.modifiers)]
    if pool.counting:
        parts.append(f"count the dice that show {_test(pool.counting)}")
    if pool.failing:
        parts.append(f"less those that show {_test(pool.failing)}")
    return ", ".join(parts)


def _operand(node: Node, parent: Operation) -> str:
    tighter = isinstance(node, Operation) and node.sign[0] in "*/%" and parent.sign in "+-"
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
