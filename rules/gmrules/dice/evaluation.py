"""The exact distribution of a tree."""

from gmrules.dice.checks import KINDS
from gmrules.dice.distribution import Budget, Distribution, certain, combine
from gmrules.dice.pools import pool_distribution
from gmrules.dice.syntax import OPERATIONS, Bracket, Die, Node, Operation, Pool, StatRoll


def distribution_of(node: Node, budget: Budget) -> Distribution:
    if isinstance(node, int):
        return certain(node)
    if isinstance(node, Bracket):
        return distribution_of(node.inner, budget)
    if isinstance(node, Pool):
        return pool_distribution(node, budget)
    if isinstance(node, StatRoll):
        count, sides = KINDS[node.kind]
        added = node.stat if node.kind == "lynch" else 0
        return distribution_of(Operation("+", Pool(count, Die(f"d{sides}")), added), budget)
    left, right = distribution_of(node.left, budget), distribution_of(node.right, budget)
    return combine(left, right, OPERATIONS[node.sign], budget)
