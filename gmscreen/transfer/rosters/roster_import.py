"""From a roster as it was read to characters in the campaign."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from gmrules import UserError
from gmrules.character import Sheet
from gmrules.errors import quoted
from gmrules.game import AnyGame
from gmrules.games import GAMES
from gmrules.matching import whole_number
from gmrules.values import MAX_AMOUNT
from gmscreen.actions import characters
from gmscreen.actions.characters import Newcomer
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import AnyCharacter
from gmscreen.storage import pictures
from gmscreen.storage.record_store import in_plain_words
from gmscreen.transfer.grids import GridRow
from gmscreen.transfer.rosters.roster_reader import (
    DETAILS,
    FORMULA,
    MAX_CHARACTERS,
    Exported,
    Roster,
    upgraded,
)
from gmscreen.transfer.text import without_controls


def cells_of(game: AnyGame, new: Newcomer) -> dict[str, str]:
    return {
        "name": new.sheet.name,
        "player": new.player,
        **game.fields.write(new.sheet),
        "damage": str(new.damage or ""),
    }


def _whole(game: AnyGame, exported: Exported) -> Newcomer:
    sheet = msgspec.json.decode(exported.sheet, type=game.definition.sheet_type, strict=False)
    if set(sheet.stats) != set(game.stat_names):
        raise UserError(f"{quoted(sheet.name)} doesn't have the stats of a {game.title} character.")
    return Newcomer(sheet, exported.player, exported.known, exported.damage, exported.number)


def newcomer(game: AnyGame, cells: Mapping[str, str]) -> Newcomer:
    """A character from its cells. Where there are details, only the cells edited since export count."""
    given = {key: text for key, text in cells.items() if key != DETAILS}
    if not given.get("name", "").strip():
        raise UserError("There is no name.")
    if cells.get(DETAILS):
        details = msgspec.json.decode(cells[DETAILS], type=Exported)
        base = _whole(game, upgraded(details, details.version))
        before = cells_of(game, base)
        given = {
            key: text for key, text in given.items() if text.split() != without_controls(before[key]).split()
        }
    else:
        base = Newcomer(game.sheets.blank(""))
        given = {key: text for key, text in given.items() if text}
        given = {"pc": "yes", **given} if given.get("player") else given
    sheet: Sheet = replace(base.sheet, name=given.pop("name", base.sheet.name))
    player, damage = given.pop("player", base.player), given.pop("damage", str(base.damage))
    taken = whole_number(damage or "0", "Damage", 0, 100 * MAX_AMOUNT)
    return base._replace(sheet=game.fields.read(sheet, given), player=player, damage=taken)


def _row(game: AnyGame, roster: Roster, row: GridRow) -> Newcomer:
    if len(row.cells) > len(roster.fields):
        raise UserError(
            f"{quoted(row.cells[-1])} has no column. Is there a separator inside a cell that needs quotes?"
        )
    cells: dict[str, str] = {}
    extras = []
    for column, (heading, own) in enumerate(zip(roster.headings, roster.fields, strict=True)):
        text = row.cell(column)
        text = text[1:] if text.startswith("'") and FORMULA.match(text) else text
        if own:
            cells[own] = text
        elif text:
            extras.append(f"{heading}: {text}" if heading else text)
    if extras:
        cells["notes"] = "\n".join(filter(None, (cells.get("notes"), *extras)))
    return newcomer(game, cells | {"pc": "yes"} if roster.all_pcs else cells)


def _check_columns(game: AnyGame, roster: Roster) -> None:
    for index, own in enumerate(roster.fields):
        if own and own in roster.fields[:index]:
            first = roster.headings[roster.fields.index(own)]
            raise UserError(
                f"{roster.name}: both {quoted(first)} and "
                f"{quoted(roster.headings[index])} would be the {own}."
            )
    foreign = {key for other in GAMES.values() for key in other.stat_names} - set(game.stat_names)
    if (
        not set(roster.fields) & set(game.stat_names)
        and len(foreign & {h.casefold() for h in roster.headings}) > 1
    ):
        raise UserError(f"{roster.name} has the stats of another game, and this campaign plays {game.title}.")


def newcomers(game: AnyGame, roster: Roster) -> list[Newcomer]:
    """Every character, or an error that names the row."""
    _check_columns(game, roster)
    sources: list[GridRow | Exported] = [*roster.rows, *roster.whole]
    if not 0 < len(sources) <= MAX_CHARACTERS:
        raise UserError(
            f"{roster.name} holds {len(sources):,} characters; an import takes from 1 to {MAX_CHARACTERS:,}."
        )
    found = []
    for index, source in enumerate(sources, 1):
        where = f"row {source.number}" if isinstance(source, GridRow) else f"character {index}"
        try:
            new = _row(game, roster, source) if isinstance(source, GridRow) else _whole(game, source)
            msgspec.json.decode(msgspec.json.encode(new.sheet), type=game.definition.sheet_type)
        except (ValueError, RecursionError) as error:
            raise UserError(f"{roster.name}, {where}: {in_plain_words(error)}") from None
        except UserError as error:
            raise UserError(f"{roster.name}, {where}: {error}") from None
        found.append(new)
    return found


def blanks(game: AnyGame, roster: Roster) -> list[str]:
    """Warnings of stats that the file leaves out, and which therefore start as average."""
    missing = [name for key, name in game.stat_names.items() if key not in roster.fields and not roster.whole]
    found = [f"There is no column for {', '.join(missing)}, so everyone is average there."] if missing else []
    for column, own in enumerate(roster.fields):
        if own in game.stat_names and (
            empty := [str(row.number) for row in roster.rows if not row.cell(column)]
        ):
            found.append(
                f"{game.stat_names[own]} is empty in row {', '.join(empty[:10])}, so it is average there."
            )
    return found


def add_all(campaign: Campaign, roster: Roster) -> list[AnyCharacter]:
    """All or nothing, and one step to undo."""
    with campaign.action(f"Import {roster.name}"):
        new = newcomers(campaign.game, roster)
        for index, exported in enumerate(roster.whole):
            if exported.portrait:
                pictures.cleaned(exported.portrait, f"The portrait of {new[index].sheet.name}")
                new[index] = new[index]._replace(portrait=campaign.pictures.keep(exported.portrait))
        return characters.add(campaign, new)
