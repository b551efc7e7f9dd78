"""One record for each document. The print dialog, its menu and `export` are made from these."""

from typing import Literal, NamedTuple

HAND_OUT, TABLE, KEEP = GROUPS = "To hand out", "For the table", "To keep"
# The parts of a `Job` that a document may take.
Option = Literal["viewer", "session", "summarise", "only", "handout", "map", "tiles", "caption", "save_ink"]


class DocumentKind(NamedTuple):
    """What a document is called, who it is for, and what can be chosen of it. `composing.py` makes it."""

    title: str
    group: str
    options: tuple[Option, ...] = ("viewer",)
    usual_reader: Literal["gm", "players"] = "gm"
    is_for_gm_only: bool = False
    is_anyones: bool = False  # it has nothing of the campaign's in it, so is nobody's copy
    needs_names: bool = False  # it is never made for everyone at once
    is_listed: bool = True  # or else only one place in the window can ask for it
    suffixes: tuple[str, ...] = (".pdf", ".md", ".txt", ".html")


_OF_SOME: tuple[Option, ...] = ("viewer", "only")
DOCUMENTS = {
    "handout": DocumentKind("Handout", HAND_OUT, ("viewer", "handout", "save_ink"), "players"),
    "map": DocumentKind(
        "Map", HAND_OUT, ("viewer", "map", "tiles", "save_ink"), "players", suffixes=(".pdf", ".png")
    ),
    "wanted": DocumentKind(
        "Wanted poster", HAND_OUT, (*_OF_SOME, "caption", "save_ink"), "players", needs_names=True
    ),
    "things": DocumentKind("Cards for possessions and spells", HAND_OUT, _OF_SOME, "players"),
    "previously": DocumentKind("Previously", HAND_OUT),
    "report": DocumentKind(
        "Turn report", HAND_OUT, (), is_listed=False, suffixes=(".pdf", ".md", ".txt", ".html", ".eml")
    ),
    "sheets": DocumentKind("Character sheets", TABLE, _OF_SOME),
    "blank": DocumentKind("Blank character sheet", TABLE, (), is_anyones=True),
    "form": DocumentKind("Fillable character sheet", TABLE, (), is_anyones=True),
    "cards": DocumentKind("NPC cards", TABLE, _OF_SOME),
    "tents": DocumentKind("Name tents", TABLE, _OF_SOME, "players"),
    "encounter": DocumentKind("Encounter sheet", TABLE, (), is_for_gm_only=True),
    "screen": DocumentKind("GM screen inserts", TABLE, ()),
    "prep": DocumentKind("Tonight's prep", TABLE, (), is_for_gm_only=True),
    "log": DocumentKind("Session log", KEEP, ("viewer", "session", "summarise")),
    "book": DocumentKind("Book or journal", KEEP),
}
