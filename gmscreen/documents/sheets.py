"""Character sheets, NPC cards and the encounter sheet."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gmrules import UserError
from gmrules.character import Fighter, PlayTable, Section, Vitals
from gmrules.game import AnyGame
from gmrules.ids import CharacterId
from gmrules.text import joined
from gmscreen.documents.blocks import (
    Block,
    Boxes,
    Document,
    Figures,
    Grid,
    Group,
    Heading,
    Marker,
    Masthead,
    Para,
    Ruled,
    Run,
)
from gmscreen.visibility.gate import POSSESSIONS, View
from gmscreen.visibility.views import Profile

_MOST_BOXES = 150
_WORDY_CARD = 620


def _rows(section: Section) -> Iterator[Para]:
    for label, text in section.rows:
        yield Para((Run(f"{label}: ", bold=True), Run(text)))


def _tick_boxes(label: str, vitals: Vitals) -> Block:
    if vitals.capacity > 10 * _MOST_BOXES:  # the label has the number
        return Para((Run(label, bold=True),))
    each = 1 if vitals.capacity <= _MOST_BOXES else 10
    if each > 1:
        label += f" (a box is {each})"
    return Boxes(label, total=-(-vitals.capacity // each), ticked=vitals.damage // each)


def _boxes(title: str, profile: Profile) -> list[Block]:
    if not profile.capacity:
        return []
    state = profile.state.removeprefix(title.lower()).strip()
    return [
        _tick_boxes(f"{title}: {state}", Vitals(profile.damage, profile.capacity)),
        *(_tick_boxes(name, left) for name, left in profile.aid.tracks),
    ]


def _unboxed(profile: Profile) -> Figures:
    """Return the derived values, less the tracks that are printed as boxes."""
    boxed = {label for label, _ in profile.aid.tracks}
    return Figures(
        tuple(pair for pair in profile.description.derived if ": ".join(pair) not in boxed), large=False
    )


def _table(table: PlayTable) -> Iterator[Block]:
    yield Heading(table.title, level=3)
    yield Grid(table.rows)
    if table.note:
        yield Para(table.note, style="small")


def _sheet_blocks(profile: Profile, harm_title: str) -> Iterator[Block]:
    """Yield a sheet's numbers, then its play tables, then the stat block rows that no table replaces."""
    described, aid = profile.description, profile.aid
    yield Figures(described.stats)
    yield _unboxed(profile)
    yield from _boxes(harm_title, profile)
    if aid.modifier and aid.tables:
        yield Para(f"Conditions come to {aid.modifier:+}, which the tables below allow for.", style="small")
    for table in aid.tables:
        yield from _table(table)
    replaced = {place for table in aid.tables for place in table.replaces}
    for section in described.sections:
        if rows := tuple(row for row in section.rows if (section.title, row[0]) not in replaced):
            yield Heading(section.title, level=3)
            yield from _rows(replace(section, rows=rows))
    if profile.player:  # who will gain things in play
        if all(section.title != POSSESSIONS for section in described.sections):
            yield Heading(POSSESSIONS, level=3)
        yield Ruled(lines=1)


def profile_blocks(
    profile: Profile, harm_title: str, headings: bool = True, brief: bool = False
) -> Iterator[Block]:
    described = profile.description
    yield Figures(described.stats)
    yield _unboxed(profile)
    yield from _boxes(harm_title, profile)
    for section in (section for section in described.sections if section.changing or not brief):
        if headings:
            yield Heading(section.title, level=3)
        yield from _rows(section)


def sheets_document(view: View, profiles: Sequence[Profile]) -> Document:
    if not profiles:
        raise UserError(
            f"There are no {'characters' if view.is_gm else 'player characters'} to make sheets for."
        )
    blocks: list[Block] = []
    for profile in profiles:
        played = f"played by {profile.player}" if profile.player not in ("", profile.name) else ""
        about = joined(", ", profile.description.summary, played)
        if blocks:
            blocks.append(Marker("page"))
        kicker = f"{view.game_title} · GM's copy" if view.is_gm else view.game_title
        head = Masthead(
            profile.name, subtitle=about, kicker=kicker, portrait=profile.portrait, emblem=profile.emblem
        )
        notes = Heading("Notes", level=3), Ruled(lines=1, most=40)
        blocks.append(Group((head, *_sheet_blocks(profile, view.harm_title)), kind="page", extras=notes))
    return Document(
        f"{view.title}: character sheets",
        tuple(blocks),
        layout="sheet",
        running_head=f"{view.title} · {view.readership}",
    )


def blank_sheet_document(game: AnyGame) -> Document:
    model = game.wording.describe(Fighter(CharacterId(1), game.sheets.blank("")))
    blocks: list[Block] = [
        Masthead("", subtitle="Name and player", kicker=game.title),
        Figures(tuple((label, "") for label, _ in model.stats)),
        Figures(tuple((label, "") for label, _ in model.derived), large=False),
        Boxes(
            f"{game.wording.harm_title}: cross off a box for each point of damage",
            total=game.definition.blank_sheet.tick_boxes,
        ),
    ]
    for title, lines in game.definition.blank_sheet.boxes:
        blocks += [Heading(title, level=3), Ruled(lines=lines)]
    blocks += [Heading(POSSESSIONS, level=3), Ruled(lines=2)]
    blocks += [Heading("Notes", level=3), Ruled(lines=1, most=40)]
    return Document(f"{game.title}: character sheet", tuple(blocks), layout="sheet", running_head=game.title)


def _wordiness(profile: Profile) -> int:
    said = [text for part in profile.description.sections for _, text in part.rows]
    said += [cell for table in profile.aid.tables for row in table.rows for cell in row]
    return sum(map(len, said))


def cards_document(view: View, profiles: Sequence[Profile]) -> Document:
    if not profiles:
        raise UserError(
            f"There are no NPCs {'' if view.is_gm else 'known to the players '}to make cards for."
        )
    cards = []
    for profile in profiles:
        head = Masthead(
            profile.name,
            subtitle=profile.description.summary or ("" if profile.capacity else profile.state),
            kicker="",
            portrait=profile.portrait,
            emblem=profile.emblem,
        )
        rest = (
            [*profile_blocks(profile, view.harm_title, headings=False)] if profile.description.stats else []
        )
        cards.append(
            Group((head, *rest), profile.name, extras=tuple(Grid(one.rows) for one in profile.aid.tables))
        )
    lengths = sorted(map(_wordiness, profiles))
    layout = "large-cards" if lengths[len(lengths) // 2] > _WORDY_CARD else "cards"
    return Document(f"{view.title}: NPC cards", tuple(cards), layout=layout)


def encounter_document(view: View, name: str, members: Sequence[tuple[Profile, str]]) -> Document:
    """Return the encounter sheet. `members` has each combatant, in turn order, with its reminders."""
    if not members:
        raise UserError("The encounter is empty: add someone to it first.")
    blocks: list[Block] = [Masthead(name, subtitle="In turn order", kicker=f"{view.game_title} · Encounter")]
    for place, (profile, reminders) in enumerate(members, 1):
        described = profile.description
        numbers = " · ".join(f"{label} {value}" for label, value in (*described.stats, *described.derived))
        about = joined("; ", described.summary, reminders)
        title = Para(
            (
                Run(f"{place}. {profile.name}", bold=True),
                Run(f"  {about}", italic=True),
                Run(f"\n{numbers}", aside=True),
            )
        )
        blocks.append(
            Group((title, *_boxes(view.harm_title, profile), Ruled(lines=1), Para(" ", style="small")))
        )
    return Document(
        f"{view.title}: {name}", tuple(blocks), layout="book", running_head=f"{view.title} · {name}"
    )
