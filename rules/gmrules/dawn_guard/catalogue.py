"""What the Race table lists in a game that has no races: its roles and strange things."""

from gmrules.content import Content
from gmrules.dawn_guard.character import STATS
from gmrules.dawn_guard.content import Role, Thing
from gmrules.game.catalogue import Catalogue, CatalogueRow
from gmrules.generation import Request
from gmrules.text import capitalised, joined

_PLACES = ("1st", "2nd", "3rd")


def _role_row(role: Role) -> CatalogueRow:
    """Return a role's catalogue row, which ranks its main stats, since a role has no numbers."""
    places = [role.stats.index(stat) if stat in role.stats[:3] else None for stat in STATS]
    return CatalogueRow(
        item=role,
        numbers=tuple("" if place is None else _PLACES[place] for place in places),
        sort_keys=tuple((0, -3 if place is None else -place) for place in places),
        text=joined(
            " ", "Minion." if role.minion else "", role.text or capitalised(", ".join(role.equipment))
        ),
        request=Request(role=role.name),
        facts={},
    )


def _thing_row(thing: Thing) -> CatalogueRow:
    stats = [getattr(thing, stat) for stat in STATS]
    known_as = f", known as {thing.metaphor}" if thing.metaphor else ""
    return CatalogueRow(
        item=thing,
        numbers=tuple(map(str, stats)),
        sort_keys=tuple((1, stat) for stat in stats),
        text=f"Strange thing{known_as}. Health {thing.health}.",
        request=Request(kind="strange", role=thing.name),
        facts={},
    )


def _rows(content: Content) -> list[CatalogueRow]:
    return [*map(_role_row, content.all(Role)), *map(_thing_row, content.all(Thing))]


CATALOGUE = Catalogue(Role, tuple(STATS.values()), "About", _rows, title="Roles and strange things")
