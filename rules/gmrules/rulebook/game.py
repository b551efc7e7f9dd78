"""A rulebook as a game like any other."""

import re
from functools import lru_cache, partial
from random import Random

from gmrules.belongings import Coin
from gmrules.character import Fighter
from gmrules.content import Content, Item, NameList, PhraseList, identified, read_items
from gmrules.errors import UserError, quoted
from gmrules.forecast.duel import MAX_HEALTH
from gmrules.game import Game
from gmrules.game.catalogue import Catalogue, CatalogueRow
from gmrules.game.definition import BlankSheet, GameDefinition, Option, Parts
from gmrules.generation import Request
from gmrules.ids import CharacterId
from gmrules.rulebook import moves, reader
from gmrules.rulebook.characters import Actor, RulebookFields, RulebookGenerator, RulebookSheets
from gmrules.rulebook.conflict import Play, RulebookConflict
from gmrules.rulebook.formulas import Lookup
from gmrules.rulebook.schema import Kind, Move, Rulebook, title_of
from gmrules.rulebook.sheet import RulebookSheet
from gmrules.rulebook.wording import BUILDING, KINDS, RulebookWording

RulebookGame = Game[RulebookSheet, Play]
_TRIALS = 150
_FIGHT_OPTIONS = (Option("move", "NAME", ""), Option("ask", "NAME=VALUE", ""))


def _content(book: Rulebook) -> list[Item]:
    items = read_items({"names": book.names, "phrases": book.phrases}, (NameList, PhraseList))
    for kind in book.kinds:
        ranges = ", ".join(f"{key} {low} to {high}" for key, (low, high) in kind.ranges.items())
        items.append(identified(Kind(name=kind.name, ranges=ranges, note=kind.note)))
    return items


def _kind_rows(book: Rulebook, content: Content) -> list[CatalogueRow]:
    rows = []
    for kind in content.all(Kind):
        limits = kind.limits(book.stats)
        numbers = tuple(f"{low}–{high}" for low, high in limits.values())
        facts: dict[str, object] = {"name": kind.name, "ranges": limits, "note": kind.note}
        rows.append(
            CatalogueRow(kind, numbers, tuple(limits.values()), kind.note, Request(kind=kind.name), facts)
        )
    return rows


@lru_cache(maxsize=8)
def definition_from(text: str) -> GameDefinition[RulebookSheet, Play]:
    book = reader.read(text)
    names = {key: stat.name or title_of(key) for key, stat in book.stats.items()}
    return GameDefinition(
        id=book.id,
        title=book.title,
        stat_names=names,
        sheet_type=RulebookSheet,
        declaration_type=Play,
        parts=Parts(
            partial(RulebookSheets, book=book),
            RulebookFields,
            RulebookGenerator,
            RulebookWording,
            RulebookConflict,
        ),
        content_kinds=(Kind, NameList, PhraseList),
        own_content=partial(_content, book),
        clock=tuple(dict.fromkeys(book.clock)),
        coin=Coin(book.coin),
        catalogue=Catalogue(Kind, tuple(names.values()), "Note", partial(_kind_rows, book)),
        blank_sheet=BlankSheet(form=((("kind", "Kind", 1),),) if book.kinds else (), guide=(BUILDING, KINDS)),
        fight_options=_FIGHT_OPTIONS,
    )


def rules_of(game: RulebookGame) -> RulebookConflict:
    assert isinstance(game.conflict, RulebookConflict)
    return game.conflict


def _trial_actor(sheets: RulebookSheets, random: Random, number: int) -> Actor:
    """Return a random character, often with values at the ends of their ranges, where rare outcomes lie."""

    def within(low: int, high: int) -> int:
        return random.choice((low, high, random.randint(low, high)))

    sheet = RulebookSheet(
        name="", stats={key: within(*stat.range) for key, stat in sheets.book.stats.items()}
    )
    most = sheets.values(sheet)
    return Fighter(
        CharacterId(number),
        sheet,
        {sheets.stored_as(key): within(0, most[key]) for key in sheets.book.tracks},
    )


def _never_seen(rules: RulebookConflict, move: Move) -> list[str]:
    random, unseen, cases = Random(0), {outcome.id: outcome.title for outcome in move.outcomes}, 0

    def seen(lookup: Lookup) -> str:
        nonlocal cases
        cases += 1
        return moves.outcome_of(move, lookup).id

    for _ in range(_TRIALS):
        asks = {key: random.choice(ask.stats or (*ask.range, ask.usual)) for key, ask in move.ask.items()}
        actors = (_trial_actor(rules.sheets, random, number) for number in (1, 2))
        for outcome in moves.exactly(rules.situation(move, asks, *actors), seen):
            unseen.pop(outcome, None)
        if not unseen or cases > moves.MAX_CASES:
            break
    return list(unseen.values())


def warnings(game: RulebookGame) -> list[str]:
    rules, found = rules_of(game), []
    for move in rules.sheets.book.moves:
        found += [
            f"In {move.name}, {quoted(blank)} will be logged as it is: only {{a}} and {{b}} are filled in."
            for outcome in move.outcomes
            for blank in re.findall(r"\{(?![ab]\})[^{}]*\}", outcome.says)
        ]
        try:
            found += [
                f"In {move.name}, {quoted(title)} can never happen, for any characters that were tried."
                for title in _never_seen(rules, move)
            ]
        except UserError as error:
            found.append(f"In {move.name}: {error}")
    given = (one for move in rules.sheets.book.moves for own in move.outcomes for _, one in own.conditions())
    if (idle := next((one for one in given if one.modifier), None)) and not rules.reads_modifiers():
        found.append(
            f"{quoted(idle.as_typed)} changes no roll, since no move reads a.modifier or b.modifier."
        )
    usual = rules.sheets.values(rules.sheets.blank(""))
    found += [
        f"The track {key} is over {MAX_HEALTH:,}, so it prints as a number and its duels are only simulated."
        for key in rules.sheets.book.tracks
        if usual[key] > MAX_HEALTH
    ]
    if rules.sheets.book.attack and not rules.sheets.book.harm:
        found.append("No track has `down = true`, so no fight can be won.")
    return found
