"""Props made from what the campaign knows: wanted posters, cards for things, and name tents."""

from collections.abc import Sequence

from gmrules import UserError
from gmrules.text import joined
from gmscreen.documents.blocks import (
    Block,
    Document,
    Group,
    Heading,
    Marker,
    Masthead,
    Para,
    Portrait,
    Tent,
)
from gmscreen.visibility.gate import View
from gmscreen.visibility.views import Card, Profile, Wanted


def wanted_document(people: Sequence[Wanted], caption: str) -> Document:
    if not people:
        raise UserError("Say who is wanted.")
    blocks: list[Block] = []
    for one in people:
        profile = one.profile
        poster: tuple[Block, ...] = (
            Masthead("Wanted"),
            Portrait(profile.portrait, profile.emblem, 0.62),
            Heading(profile.name, 3),
            Para(one.look or " "),
            *([Heading(caption, 2)] if caption else []),
        )
        blocks += [Marker("page")] * bool(blocks) + [Group(poster, kind="page")]
    return Document(f"Wanted: {people[0].profile.name}", tuple(blocks), "poster")


def things_document(view: View, cards: Sequence[Card]) -> Document:
    if not cards:
        raise UserError("Those characters have no possessions or spells that this reader knows of.")
    groups = []
    for card in cards:
        picture = [Portrait(b"", card.emblem, 0.45)] if card.emblem.name else []
        groups.append(
            Group((Masthead(card.title, kicker=card.holder), *picture, Para(card.text)), card.title)
        )
    return Document(f"{view.title}: possessions and spells", tuple(groups), "small-cards")


def tents_document(view: View, profiles: Sequence[Profile]) -> Document:
    if not profiles:
        raise UserError("There is nobody to make name tents for. Add a player character, or choose someone.")
    heads = (
        Masthead(
            one.name,
            joined(" · ", one.description.summary, one.player if one.player != one.name else ""),
            "",
            one.portrait,
            one.emblem,
        )
        for one in profiles
    )
    return Document(f"{view.title}: name tents", tuple(Group((Tent(head),)) for head in heads), "tents")
