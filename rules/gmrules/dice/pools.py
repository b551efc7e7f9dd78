"""Exact odds of one pool of dice with its modifiers."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from math import ceil, log

from gmrules.dice.distribution import Budget, Distribution, certain, combine, mix, repeated_sum
from gmrules.dice.syntax import Clamp, Die, Explode, Keep, Modifier, Pool, Reroll

Scoring = Callable[[int], Distribution]
Hands = dict[tuple[int, ...], Fraction]

_NEGLIGIBLE = 1e-10
_MAX_EXPLOSIONS = 100
# What a step costs here and in icepool, beside a step of plain integer arithmetic.
_HAND_STEP = 25
_ICEPOOL_IMPORT = 100_000


def pool_distribution(pool: Pool, budget: Budget) -> Distribution:
    modifiers = pool.modifiers
    first_keep = next((i for i, m in enumerate(modifiers) if isinstance(m, Keep)), None)
    if pool.size == 0:
        return certain(0)
    if first_keep is None:
        return repeated_sum(_one_die(pool.die, modifiers, pool.score, budget), pool.size, budget)
    before, after = modifiers[:first_keep], modifiers[first_keep:]
    keeps = [modifier for modifier in after if isinstance(modifier, Keep)]
    adds_dice = any(isinstance(modifier, Explode) and not modifier.compound for modifier in before)
    if len(keeps) == len(after) and not adds_dice and not pool.failing:
        return _kept(pool, _one_die(pool.die, before, int, budget), keeps, budget)
    return _by_hands(pool, budget)


def _depth(die: Die, explode: Explode, budget: Budget) -> int:
    """Return how many extra dice one exploding die may bring before the odds stop following it."""
    again = sum(map(explode.test.met_by, die.faces)) / len(die.faces)
    depth = min(_MAX_EXPLOSIONS, ceil(log(_NEGLIGIBLE, again))) if again else 1
    budget.cut_off = min(budget.cut_off or depth, depth)
    return depth


def _one_die(
    die: Die, modifiers: Sequence[Modifier], score: Callable[[int], int], budget: Budget
) -> Distribution:
    """Return the distribution of what one die, with any dice that it brings, adds to the total."""
    scoring: Scoring = lambda value: certain(score(value))  # noqa: E731
    for modifier in reversed(modifiers):
        budget.spend(len(die.faces))
        if isinstance(modifier, Reroll):
            scoring = _after_reroll(die, modifier, scoring, budget)
        elif isinstance(modifier, Explode):
            scoring = _after_explosion(die, modifier, scoring, budget)
        elif isinstance(modifier, Clamp):
            scoring = _after_clamp(modifier, scoring)
    return _any_of(die.faces, scoring, budget)


def _any_of(faces: Sequence[int], scoring: Scoring, budget: Budget) -> Distribution:
    return mix(((1, scoring(face)) for face in faces), len(faces), budget)


def _replacements(die: Die, reroll: Reroll) -> list[int]:
    return [face for face in die.faces if reroll.once or not reroll.applies_to(face)]


def _after_reroll(die: Die, reroll: Reroll, then: Scoring, budget: Budget) -> Scoring:
    fresh = _any_of(_replacements(die, reroll), then, budget)
    return lambda value: fresh if reroll.applies_to(value) else then(value)


def _chain(die: Die, explode: Explode, each: Scoring, budget: Budget) -> Distribution:
    """Return the distribution of what the extra dice of one explosion add."""
    chain, exploding = Distribution({}), sum(map(explode.test.met_by, die.faces))
    for still_to_come in range(_depth(die, explode, budget), 0, -1):
        budget.require(still_to_come * exploding * len(chain.weights))  # the chain only ever grows
        parts = []
        for face in die.faces:
            own = each(face - explode.penalty)
            parts.append(combine(own, chain, int.__add__, budget) if explode.test.met_by(face) else own)
        chain = mix(((1, part) for part in parts), len(parts), budget)
    return chain


def _after_explosion(die: Die, explode: Explode, then: Scoring, budget: Budget) -> Scoring:
    chain = _chain(die, explode, certain if explode.compound else then, budget)

    @cache
    def scoring(value: int) -> Distribution:
        if not explode.test.met_by(value):
            return then(value)
        if not explode.compound:
            return combine(then(value), chain, int.__add__, budget)
        parts = ((weight, then(value + extra)) for extra, weight in chain.weights.items())
        return mix(parts, chain.denominator, budget)

    return scoring


def _kept(pool: Pool, die: Distribution, keeps: list[Keep], budget: Budget) -> Distribution:
    places = range(pool.size)
    for keep in keeps:
        places = places[keep.span(len(places))]
    if len(places) == pool.size and not pool.counting:
        return repeated_sum(die, pool.size, budget)
    if not places:
        return certain(0)
    outcomes, span = len(die.weights), max(die.weights) - min(die.weights) + 1
    reach = min(places.stop, pool.size - places.start)
    totals = 1 + (len(places) - 1) * span
    budget.spend(_ICEPOOL_IMPORT)
    budget.spend(outcomes * (reach * reach * totals + 20 * outcomes + pool.size**2), pool.size * die.bits)
    import icepool

    try:
        kept = icepool.Die(die.weights).pool(pool.size)[places.start : places.stop]
        scoring = [value for value in die.weights if pool.score(value)]
        result = kept.keep_outcomes(scoring).size() if pool.counting else kept.sum()
    except RecursionError:  # icepool recurses once for each face
        budget.spend(budget.steps + 1)
    followed = sum(die.weights.values()) ** pool.size
    weights = {value: weight * followed // result.denominator() for value, weight in result.items() if weight}
    return Distribution(weights, die.denominator**pool.size)


def _by_hands(pool: Pool, budget: Budget) -> Distribution:
    """Return a pool's distribution by following every sorted hand: slow, but right for any modifier order."""
    first_keep = next(i for i, modifier in enumerate(pool.modifiers) if isinstance(modifier, Keep))
    one: Hands = {(face,): Fraction(1, len(pool.die.faces)) for face in pool.die.faces}
    for modifier in pool.modifiers[:first_keep]:
        one = _modified(one, modifier, pool.die, budget)
    hands: Hands = {(): Fraction(1)}
    keep = pool.modifiers[first_keep]
    for _ in range(pool.size):
        hands = _joined(hands, one, budget)
        if isinstance(keep, Keep) and not keep.drop:  # dice that can't be kept need not be remembered
            hands = _modified(hands, keep, pool.die, budget)
    for modifier in pool.modifiers[first_keep:]:
        hands = _modified(hands, modifier, pool.die, budget)
    parts = (
        (1, Distribution({sum(map(pool.score, hand)): chance.numerator}, chance.denominator))
        for hand, chance in hands.items()
    )
    return mix(parts, 1, budget)


def _joined(left: Hands, right: Hands, budget: Budget) -> Hands:
    longest = max(map(len, left), default=0) + max(map(len, right), default=0)
    budget.spend((_HAND_STEP + longest // 2) * len(left) * len(right))
    hands: Hands = defaultdict(Fraction)
    for a, a_chance in left.items():
        for b, b_chance in right.items():
            hands[tuple(sorted(a + b))] += a_chance * b_chance
    return hands


def _modified(hands: Hands, modifier: Modifier, die: Die, budget: Budget) -> Hands:
    result: Hands = defaultdict(Fraction)
    if isinstance(modifier, Keep | Clamp):
        budget.spend(_HAND_STEP * len(hands))
        for hand, chance in hands.items():
            if isinstance(modifier, Keep):
                result[hand[modifier.span(len(hand))]] += chance
            else:
                result[tuple(map(modifier.applied, hand))] += chance
        return result
    becomes = _successors(modifier, die, budget)
    affects = modifier.applies_to if isinstance(modifier, Reroll) else modifier.test.met_by
    for hand, chance in hands.items():
        grown: Hands = {tuple(value for value in hand if not affects(value)): chance}
        for value in filter(affects, hand):
            grown = _joined(grown, becomes(value), budget)
        for new, new_chance in grown.items():
            result[new] += new_chance
    return result


def _successors(modifier: Explode | Reroll, die: Die, budget: Budget) -> Callable[[int], Hands]:
    """Return a function that gives the hands that a die turns into if it meets the modifier's test."""
    if isinstance(modifier, Reroll):
        faces = _replacements(die, modifier)
        return lambda _: {(face,): Fraction(1, len(faces)) for face in faces}
    if modifier.compound:
        extra = _chain(die, modifier, certain, budget)
        return lambda value: {(value + n,): Fraction(w, extra.denominator) for n, w in extra.weights.items()}
    share = Fraction(1, len(die.faces))
    going: Hands = {(face - modifier.penalty,): share for face in die.faces if modifier.test.met_by(face)}
    stopping: Hands = {
        (face - modifier.penalty,): share for face in die.faces if not modifier.test.met_by(face)
    }
    chain: Hands = {}
    for _ in range(_depth(die, modifier, budget)):
        chain = {**stopping, **_joined(going, chain, budget)}
    return lambda value: _joined({(value,): Fraction(1)}, chain, budget)


def _after_clamp(clamp: Clamp, then: Scoring) -> Scoring:
    return lambda value: then(clamp.applied(value))
