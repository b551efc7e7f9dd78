"""Character sheets, NPC cards and the encounter sheet."""

from collections.abc import Iterator, Sequence

from gmrules import UserError
from gmrules.character import Fighter, Section
from gmrules.game import AnyGame
from gmrules.ids import CharacterId
from gmrules.text import joined
from gmscreen.documents.blocks import (
    Block,
    Boxes,
    Document,
    Figures,
    Group,
    Heading,
    Layout,
    Marker,
    Masthead,
    Para,
    Ruled,
    Run,
)
from gmscreen.visibility.gate import View
from gmscreen.visibility.views import Profile

_MOST_BOXES = 150
_WORDY_CARD = 620


def _rows(section: Section) -> Iterator[Para]:
    for label, text in section.rows:
        yield Para((Run(f"{label}: ", bold=True), Run(text)))


def _boxes(title: str, profile: Profile) -> list[Block]:
    if not profile.capacity:
        return []
    each = 1 if profile.capacity <= _MOST_BOXES else 10
    label = f"{title}: {profile.state.removeprefix(title.lower()).strip()}"
    if each > 1:
        label += f" (a box is {each})"
    return [Boxes(label, total=-(-profile.capacity // each), ticked=profile.damage // each)]


def profile_blocks(
    profile: Profile, harm_title: str, headings: bool = True, brief: bool = False
) -> Iterator[Block]:
    described = profile.description
    yield Figures(described.stats)
    yield Figures(described.derived, large=False)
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
        blocks += [
            Masthead(profile.name, subtitle=about, kicker=view.game_title, portrait=profile.portrait),
            *profile_blocks(profile, view.harm_title),
        ]
        if (
            sum(len(text) + 90 for section in profile.description.sections for _, text in section.rows)
            < 1_700
        ):
            blocks += [Heading("Notes", level=3), Ruled(lines=2, most=40)]
    return Document(
        f"{view.title}: character sheets",
        tuple(blocks),
        layout="book",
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
    blocks += [Heading("Notes", level=3), Ruled(lines=1, most=40)]
    return Document(f"{game.title}: character sheet", tuple(blocks), layout="book", running_head=game.title)


def cards_document(view: View, profiles: Sequence[Profile]) -> Document:
    if not profiles:
        raise UserError(
            f"There are no NPCs {'' if view.is_gm else 'known to the players '}to make cards for."
        )
    cards = []
    for profile in profiles:
        head = Masthead(
            profile.name,
            subtitle=profile.description.summary or profile.state,
            kicker="",
            portrait=profile.portrait,
        )
        rest = (
            [*profile_blocks(profile, view.harm_title, headings=False)]
            if profile.description.stats
            else [Ruled(lines=7)]
        )
        cards.append(Group((head, *rest), profile.name))
    lengths = sorted(
        sum(len(text) for part in p.description.sections for _, text in part.rows) for p in profiles
    )
    layout: Layout = "large-cards" if lengths[len(lengths) // 2] > _WORDY_CARD else "cards"
    return Document(f"{view.title}: NPC cards", tuple(cards), layout=layout)


def encounter_document(view: View, name: str, members: Sequence[tuple[Profile, str]]) -> Document:
    """A fight on one sheet. `members` has each combatant, in turn order, with notes to keep in view."""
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
