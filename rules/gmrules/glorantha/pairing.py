"""Pairing party members with foes, for a whole round at once."""

from collections import Counter
from collections.abc import Sequence

from gmrules.glorantha.declaration import Conflict, Stance
from gmrules.ids import CharacterId

Pair = tuple[CharacterId, CharacterId]  # a party member, and a foe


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


def paired_off(
    pairs: Sequence[Pair], party: Sequence[CharacterId], foes: Sequence[CharacterId]
) -> tuple[Pair, ...]:
    """Give everyone who is free a fight: one to one while that lasts, and then as helpers."""
    busy = {who for pair in pairs for who in pair}
    free = [[who for who in side if who not in busy] for side in (party, foes)]
    result = (*pairs, *zip(*free, strict=False))
    for side, others in ((0, foes), (1, party)):
        for who in free[side][len(free[1 - side]) :]:
            fights = Counter(one for pair in result for one in pair)
            options = [
                (who, other) if side == 0 else (other, who)
                for other in sorted(others, key=fights.__getitem__)
            ]
            result = next(
                (more for pair in options if len(more := toggled(result, pair)) > len(result)), result
            )
    return result


def conflicts(pairs: Sequence[Pair]) -> list[Conflict]:
    """Return one fight for each pair or gang, with the party's side named first."""
    fights = Counter(who for pair in pairs for who in pair)
    gangs: dict[CharacterId, list[Pair]] = {}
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
