"""Reading characters from a spreadsheet or from our own JSON."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from gmrules import UserError
from gmrules.character import Sheet
from gmrules.errors import quoted
from gmrules.game import AnyGame
from gmrules.games import GAMES
from gmrules.matching import whole_number, words_of
from gmrules.values import MAX_AMOUNT, Name, Value
from gmscreen.campaign import characters, pictures, schema
from gmscreen.campaign.characters import Newcomer
from gmscreen.campaign.records import AnyCharacter, Known
from gmscreen.campaign.shelf import in_plain_words
from gmscreen.campaign.store import Campaign
from gmscreen.files import read_at_most
from gmscreen.importing import grids, workbook
from gmscreen.importing.grids import GridRow
from gmscreen.importing.text import MAX_BYTES, MAX_COLUMNS, decode

MAX_CHARACTERS = 10_000
FORMAT = "gmscreen-roster"
# The column that holds, as JSON, whatever of a character the plain columns can't.
DETAILS = "gmscreen details"
# A cell that starts like this would run as a formula, so export puts an apostrophe before it.
FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]|'*[\t\r]")
_HEADINGS = {
    "name": ("character", "character name", "npc", "npc name", "full name"),
    "pc": ("player character", "is pc"),
    "player": ("played by", "player name"),
    "alias": ("known as", "metaphor"),
    "role": ("profession", "occupation", "job"),
    "look": ("appearance", "looks"),
    "manner": ("mannerism",),
    "want": ("wants", "motive", "goal"),
    "secret": ("secrets",),
    "notes": ("note", "gm notes", "gm note", "gm s notes", "comments"),
    "damage": ("wounds", "damage taken"),
    DETAILS: (),
}
_WORKED_OUT = ("id", "points", "faults", "derived")


class Exported(Value, frozen=True):
    """One character in our own JSON."""

    sheet: msgspec.Raw
    player: Name = ""
    known: Known = "met"
    damage: int = 0
    number: int = 0
    portrait: bytes = b""


class RosterFile(Value, frozen=True):
    format: str
    version: int
    game: str
    characters: tuple[Exported, ...]


@dataclass
class Roster:
    """A file as it was read. `fields` gives each column's field, or "" to put it in the GM's notes."""

    name: str
    headings: list[str] = field(default_factory=list)
    fields: list[str] = field(default_factory=list)
    rows: list[GridRow] = field(default_factory=list)
    whole: tuple[Exported, ...] = ()
    all_pcs: bool = False


def known_fields(game: AnyGame) -> dict[str, tuple[str, ...]]:
    stats = {key: game.stat_headings.get(key, ()) for key in game.stat_names}
    return {"name": (), **stats, **game.own_fields, **_HEADINGS}


def _matched(game: AnyGame, headings: list[str]) -> list[str]:
    by_heading = {heading: key for key, others in known_fields(game).items() for heading in (key, *others)}

    def field_for(heading: str) -> str:
        forms = (heading[:100], re.sub(r"\(.*\)", "", heading[:100]))
        return next(
            (by_heading[plain] for form in forms if (plain := " ".join(words_of(form))) in by_heading), ""
        )

    fields = list(map(field_for, headings))
    return ["" if own == "notes" and own in fields[:index] else own for index, own in enumerate(fields)]


def _from_rows(game: AnyGame, rows: list[GridRow], name: str) -> Roster | None:
    candidates = [
        (index, fields)
        for index, row in enumerate(rows[:50])
        if "name" in (fields := _matched(game, row.cells))
    ]
    if not candidates:
        return None
    index, fields = max(candidates, key=lambda candidate: sum(map(bool, candidate[1])))
    header = rows[index].cells
    body = [
        row
        for row in rows[index + 1 :]
        if row.cells != header and not (len(row.cells) == 1 and row.cells[0].startswith("# "))
    ]
    if (
        len(body) > 1
        and DETAILS not in fields
        and re.fullmatch(r"(?i)(grand )?(totals?|sum|average):?", body[-1].cell(fields.index("name")))
    ):
        body.pop()
    return Roster(name, header, fields, body)


def read_file(game: AnyGame, path: Path) -> Roster:
    data, name = read_at_most(path, MAX_BYTES, "an import"), path.name
    if workbook.is_workbook(data):
        found = [
            (title, roster)
            for title, rows in workbook.sheets(data, name)
            if (roster := _from_rows(game, rows, name))
        ]
        if len(found) > 1 and any(roster.headings != found[0][1].headings for _, roster in found):
            titles = " and ".join(quoted(title) for title, _ in found[:2])
            raise UserError(
                f"{name} has rosters with different columns in {titles}. Save each as its own file."
            )
        options = [
            Roster(name, r.headings, r.fields, [row for _, own in found for row in own.rows])
            for _, r in found[:1]
        ]
    else:
        declared, text = grids.declared_delimiter(decode(data, name))
        if path.suffix.lower() == ".json" or re.match(r'\s*(\{\s*"|\[\s*\{)', text):
            return _from_json(game, text, name)
        options = []
        for delimiter in declared or [delimiter for _, delimiter in grids.likely_delimiters(text)] or ",":
            if roster := _from_rows(game, grids.delimited_rows(text, delimiter, name), name):
                options.append(roster)
                if len(roster.headings) > 1:
                    break
    if not options:
        raise UserError(
            f"{name} has no header row with a Name column. Add one, such as: "
            f"Name, {', '.join(game.stat_names.values())}."
        )
    return options[-1]


def is_roster(game: AnyGame, path: Path) -> bool:
    """Whether a file is meant as a roster: a table may have a Name column too, but not stats or a race."""
    try:
        fields = set(read_file(game, path).fields)
    except UserError:
        fields = set()
    return path.suffix.lower() == ".json" or bool(fields & {*game.stat_names, *game.own_fields, "player"})


def _from_json(game: AnyGame, text: str, name: str) -> Roster:
    try:
        if text.lstrip().startswith("["):
            return _from_listing(game, msgspec.json.decode(text, type=list[dict[str, Any]]), name)
        if msgspec.json.decode(text, type=dict[str, Any]).get("format") != FORMAT:
            raise ValueError(f"it doesn't say that its format is {FORMAT}")
        file = msgspec.json.decode(text, type=RosterFile, strict=False)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{name} is not a gmscreen roster: {error}.") from None
    if file.version > schema.FORMAT_VERSION:
        raise UserError(f"{name} is from a newer version of gmscreen. Update gmscreen to import it.")
    if file.game != game.id:
        raise UserError(
            f"{name} holds characters for {quoted(file.game)}, and this campaign plays {game.title}."
        )
    return Roster(name, whole=file.characters)


def _from_listing(game: AnyGame, listed: list[dict[str, Any]], name: str) -> Roster:
    """What `gmscreen list --json` and `gmscreen npc --json` print."""

    def cell(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)

    flat = [{**one, **one["stats"]} if isinstance(one.get("stats"), dict) else one for one in listed]
    headings = list(dict.fromkeys(key for one in flat for key in one if key not in (*_WORKED_OUT, "stats")))
    if len(headings) > MAX_COLUMNS or len(flat) > MAX_CHARACTERS:
        raise ValueError("it has too many keys or characters")
    rows = [GridRow(number, [cell(one.get(key)) for key in headings]) for number, one in enumerate(flat, 1)]
    return Roster(name, headings, _matched(game, headings), rows)


def cells_of(game: AnyGame, new: Newcomer) -> dict[str, str]:
    return {
        "name": new.sheet.name,
        "player": new.player,
        **game.fields_of(new.sheet),
        "damage": str(new.damage or ""),
    }


def _whole(game: AnyGame, exported: Exported) -> Newcomer:
    sheet = msgspec.json.decode(exported.sheet, type=game.sheet_type, strict=False)
    if set(sheet.stats) != set(game.stat_names):
        raise UserError(f"{quoted(sheet.name)} doesn't have the stats of a {game.title} character.")
    return Newcomer(sheet, exported.player, exported.known, exported.damage, exported.number)


def newcomer(game: AnyGame, cells: Mapping[str, str]) -> Newcomer:
    """A character from its cells. Where there are details, only the cells edited since export count."""
    given = {key: text for key, text in cells.items() if key != DETAILS}
    if not given.get("name", "").strip():
        raise UserError("There is no name.")
    if cells.get(DETAILS):
        base = _whole(game, msgspec.json.decode(cells[DETAILS], type=Exported))
        before = cells_of(game, base)
        given = {key: text for key, text in given.items() if text.split() != before[key].split()}
    else:
        base = Newcomer(game.blank(""))
        given = {key: text for key, text in given.items() if text}
        given = {"pc": "yes", **given} if given.get("player") else given
    sheet: Sheet = replace(base.sheet, name=given.pop("name", base.sheet.name))
    player, damage = given.pop("player", base.player), given.pop("damage", str(base.damage))
    taken = whole_number(damage or "0", "Damage", 0, 100 * MAX_AMOUNT)
    return base._replace(sheet=game.with_fields(sheet, given), player=player, damage=taken)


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
            msgspec.json.decode(msgspec.json.encode(new.sheet), type=game.sheet_type)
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
                new[index] = new[index]._replace(portrait=pictures.keep(campaign, exported.portrait))
        return characters.add(campaign, new)
