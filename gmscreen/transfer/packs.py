"""House content as a TOML pack. A pack is data: nothing in it runs."""

import tomllib
from pathlib import Path

import msgspec

from gmrules import UserError
from gmrules.content import id_for, read_items
from gmrules.errors import quoted
from gmscreen.actions import house_content
from gmscreen.files import read_at_most
from gmscreen.model.campaign import Campaign
from gmscreen.storage.exporting import write_export
from gmscreen.transfer.text import decode

MAX_BYTES = 2_000_000
MAX_ITEMS = 5_000


def export_pack(campaign: Campaign, path: Path) -> int:
    items, removed = house_content.own_content(campaign)
    if not items and not removed:
        raise UserError("This campaign has no house content yet.")
    pack: dict[str, object] = {"game": campaign.game.id}
    pack |= {"remove": removed} if removed else {}
    pack |= {
        key: [item for item in items if item.key == key] for key in dict.fromkeys(item.key for item in items)
    }
    write_export(path, msgspec.toml.encode(pack))
    return len(items) + len(removed)


def import_pack(campaign: Campaign, path: Path) -> int:
    """Import a content pack, all or nothing, and return how many items were added, changed or removed."""
    text, game = decode(read_at_most(path, MAX_BYTES, "a content pack"), path.name), campaign.game
    try:
        pack = tomllib.loads(text)
        if id_for(meant := str(pack.pop("game", game.id))) not in (game.id, id_for(game.title)):
            raise UserError(f"it is for {quoted(meant)}, and this campaign plays {game.title}.")
        removed = msgspec.convert(pack.pop("remove", []), list[tuple[str, str]])
        items = read_items(pack, game.definition.content_kinds)
    except (ValueError, RecursionError, UserError) as error:
        raise UserError(f"Can't import {path.name}: {error}") from None
    if not 0 < len(items) + len(removed) <= MAX_ITEMS:
        raise UserError(
            f"A pack holds from 1 to {MAX_ITEMS:,} items, and {path.name} has {len(items) + len(removed):,}."
        )
    house_content.add_pack(campaign, items, removed)
    return len(items) + len(removed)
