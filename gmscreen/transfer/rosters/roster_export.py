"""Writing the roster so that it reads back the same."""

import csv
import io
from pathlib import Path

import msgspec
from msgspec.structs import replace

from gmrules import UserError, belongings
from gmrules.character import DAMAGE
from gmscreen.actions.characters import Newcomer
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import AnyCharacter
from gmscreen.storage import schema
from gmscreen.storage.exporting import write_export
from gmscreen.transfer.grids import clean
from gmscreen.transfer.rosters.roster_import import cells_of, newcomer
from gmscreen.transfer.rosters.roster_reader import (
    ADDRESS,
    ADDRESS_HEADING,
    DETAILS,
    FORMAT,
    FORMULA,
    Exported,
    RosterFile,
)
from gmscreen.transfer.text import without_controls


def _as_newcomer(campaign: Campaign, character: AnyCharacter) -> Newcomer:
    player = campaign.players.get(character.player) if character.sheet.pc else None
    return Newcomer(
        character.sheet,
        player.name if player else "",
        character.least_known,  # a roster has no players to know more
        character.track(DAMAGE),
        character.number,
        held=tuple(belongings.only_belongings(character.tracks).items()),
        address=player.address if player else "",
    )


def _exported(new: Newcomer, portrait: bytes = b"") -> Exported:
    return Exported(
        msgspec.Raw(msgspec.json.encode(new.sheet)),
        new.player,
        new.known,
        new.damage,
        new.number,
        portrait,
        held=dict(new.held),
        address=new.address,
    )


def _row(campaign: Campaign, new: Newcomer) -> dict[str, str]:
    # No spreadsheet can hold a control code. The details keep the text whole.
    cells = {key: without_controls(text) for key, text in cells_of(campaign.game, new).items()}
    cells["name"] = cells["name"].strip() or "Unnamed"
    try:
        plain_is_enough = newcomer(campaign.game, {key: clean(text) for key, text in cells.items()}) == new
    except UserError:  # such as a race that has since been removed
        plain_is_enough = False
    details = replace(_exported(new), version=schema.FORMAT_VERSION)
    cells[DETAILS] = "" if plain_is_enough else msgspec.json.encode(details).decode()
    return {key: f"'{text}" if FORMULA.match(text) else text for key, text in cells.items()}


def export_roster(campaign: Campaign, path: Path) -> None:
    roster, suffix = campaign.roster(), path.suffix.lower()
    if suffix == ".json":
        listed = tuple(
            _exported(_as_newcomer(campaign, c), campaign.pictures.read(c.portrait)) for c in roster
        )
        file = RosterFile(FORMAT, schema.FORMAT_VERSION, campaign.game.id, listed)
        write_export(path, msgspec.json.format(msgspec.json.encode(file), indent=1))
    elif suffix in (".csv", ".tsv"):
        out = io.StringIO()
        headings = [*cells_of(campaign.game, Newcomer(campaign.game.sheets.blank(""))), DETAILS]
        # Quoting every cell keeps it whole even in a spreadsheet that expects semicolons.
        writer = csv.DictWriter(
            out, headings, delimiter="," if suffix == ".csv" else "\t", quoting=csv.QUOTE_ALL
        )
        writer.writerow({key: ADDRESS_HEADING if key == ADDRESS else key for key in headings})
        writer.writerows(_row(campaign, _as_newcomer(campaign, character)) for character in roster)
        write_export(path, out.getvalue().encode("utf-8-sig"))  # Excel needs the mark to read UTF-8
    else:
        raise UserError(f"Can't export a roster as {suffix or 'that'}: end the name in .csv, .tsv or .json.")
