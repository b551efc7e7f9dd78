"""Pairing party members with foes, for a whole round at once."""

from collections import Counter
from collections.abc import Sequence

from gmrules.glorantha.declaration import Conflict, Stance

Pair = tuple[int, int]


def toggled(pairs: Sequence[Pair], pair: Pair) -> tuple[Pair, ...]:
    """Add or remove a pair. Several may face one, but nobody helps in one fight and stands in another."""
    if pair in pairs:
        return tuple(other for other in pairs if other != pair)
    fights = Counter(who for other in pairs for who in other)

    def fits(other: Pair) -> bool:
        if other[0] == pair[0]:  # this party member may take on a second foe only if both are free of others
            return fights[other[1]] == 1 and not fights[pair[1]]
        return other[1] != pair[1] or fights[other[0]] == 1

    return (*filter(fits, pairs), pair)


def conflicts(pairs: Sequence[Pair]) -> list[Conflict]:
    """One fight for each pair or gang, with the party's side named first."""
    fights = Counter(who for pair in pairs for who in pair)
    gangs: dict[int, list[Pair]] = {}
    for own, foe in pairs:
        gangs.setdefault(own if fights[own] > 1 else foe, []).append((own, foe))
    declared = []
    for gang in gangs.values():
        party, foes = (tuple(dict.fromkeys(side)) for side in zip(*gang, strict=True))
        declared.append(
            Conflict(
                attacker=party[0],
                defender=foes[0],
                first=Stance(helpers=party[1:]),
                second=Stance(helpers=foes[1:]),
            )
        )
    return declared
