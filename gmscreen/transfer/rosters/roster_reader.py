"""Reading a roster from a spreadsheet or from our own JSON, and matching its columns."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from gmrules import UserError
from gmrules.errors import quoted
from gmrules.game import AnyGame
from gmrules.matching import words_of
from gmrules.values import Name, Value
from gmscreen.files import read_at_most
from gmscreen.model.records import Known
from gmscreen.storage import schema, upgrader
from gmscreen.transfer import grids, workbook
from gmscreen.transfer.grids import GridRow
from gmscreen.transfer.text import MAX_BYTES, MAX_COLUMNS, decode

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
_WORKED_OUT = ("id", "address", "points", "faults", "derived")


class Exported(Value, frozen=True):
    """One character in our own JSON."""

    sheet: msgspec.Raw
    player: Name = ""
    known: Known = "met"
    damage: int = 0
    number: int = 0
    portrait: bytes = b""
    # Of the format, in a spreadsheet's cell. A JSON file says it once, for all its characters.
    version: int = 1


def upgraded(exported: Exported, version: int) -> Exported:
    """One character from a roster of that format, as today's has it."""
    record = {"sheet": msgspec.json.decode(exported.sheet), "known": exported.known}
    new = upgrader.upgrade("characters", version, record)
    return replace(exported, sheet=msgspec.Raw(msgspec.json.encode(new["sheet"])), known=new["known"])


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
    stats = {key: game.fields.stat_headings().get(key, ()) for key in game.stat_names}
    return {"name": (), **stats, **game.fields.own_fields(), **_HEADINGS}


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
    return path.suffix.lower() == ".json" or bool(
        fields & {*game.stat_names, *game.fields.own_fields(), "player"}
    )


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
    try:
        return Roster(name, whole=tuple(upgraded(one, file.version) for one in file.characters))
    except ValueError as error:
        raise UserError(f"{name} is not a gmscreen roster: {error}.") from None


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
