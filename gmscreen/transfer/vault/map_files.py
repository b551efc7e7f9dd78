"""A map in a folder of Markdown: its picture shown at the top of the note, and its plan in a JSON file."""

from pathlib import PurePosixPath

import msgspec
from msgspec.structs import replace

from gmrules import UserError
from gmrules.errors import quoted
from gmscreen.files import read_at_most
from gmscreen.model.book.index import Book
from gmscreen.model.book_records import Link, MapPlan
from gmscreen.storage import pictures
from gmscreen.transfer.vault.folder import Folder

_MAX_PLAN_BYTES = 20_000_000


def embedded(picture_name: str) -> str:
    return f"![[{picture_name}]]\n\n"


def plan_file(book: Book, plan: MapPlan, picture_name: str) -> bytes:
    """Return a plan as JSON, with a file's name for its picture and present names for its pins."""
    pins = tuple(replace(pin, link=Link(book.written_as(pin.link))) for pin in plan.pins)
    return msgspec.json.encode(replace(plan, picture=picture_name, pins=pins))


def read_map(folder: Folder, name: str, note: PurePosixPath) -> tuple[MapPlan, bytes, list[PurePosixPath]]:
    """Return the plan that a note names, its picture ready to store, and the two files that they are in."""

    def read(file_name: str, limit: int) -> tuple[PurePosixPath, bytes]:
        if (found := folder.find(file_name, note)) is None:
            raise UserError(f"{quoted(file_name)} is not in the folder.")
        return found, read_at_most(folder.root / found, limit, "a map")

    plan_path, text = read(name, _MAX_PLAN_BYTES)
    try:
        plan = msgspec.json.decode(text, type=MapPlan)
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise UserError(f"{name} is not a map's plan: {error}.") from None
    picture_path, data = read(plan.picture, pictures.MAX_MAP_BYTES)
    cleaned = pictures.cleaned(data, plan.picture, pictures.MAP_SIDE)
    if pictures.size_of(cleaned) != plan.size:
        raise UserError(f"{plan.picture} is no longer the size that its pins and areas go by.")
    # An id would mean something else in this campaign.
    plan = replace(plan, pins=tuple(replace(pin, link=Link(pin.link.name)) for pin in plan.pins))
    return plan, data if pictures.key_of(data) == picture_path.stem else cleaned, [plan_path, picture_path]
