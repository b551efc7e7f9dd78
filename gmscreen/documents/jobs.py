"""A request for a document, apart from `export` so that the window can name one without loading that."""

import locale
import os
import re
from typing import NamedTuple

from gmrules.ids import CharacterId
from gmscreen import preferences
from gmscreen.documents.catalogue import DOCUMENTS
from gmscreen.model.ids import HandoutId, PageId
from gmscreen.model.records import AnyCharacter
from gmscreen.visibility.gate import Viewer

_LETTER_LOCALES = "_(US|CA|MX|PH|CL|CO|CR|GT|PA|PR|SV|VE|United States|Canada)"


class Job(NamedTuple):
    """Which document to make, and for whom."""

    what: str  # its key in the catalogue
    viewer: Viewer = "gm"
    session: int | None = None
    turn: int | None = None
    handout: HandoutId | None = None
    map: PageId | None = None
    only: tuple[CharacterId, ...] | None = None  # whose sheets or cards, if not everyone's
    summarise: bool = False  # fold a log's fights into summaries
    paper: str = ""  # "a4" or "letter"; empty for the user's preference
    font: str = ""  # the path of a font for other scripts
    save_ink: bool = False  # leave off the backgrounds
    tiles: int = 1  # pages along a map's longer side
    caption: str = ""  # a wanted poster's crime and reward

    @property
    def stamp(self) -> str:
        """The words that mark each page of a GM's copy."""
        return (
            "GM's copy: not for players"
            if self.viewer == "gm" and not DOCUMENTS[self.what].is_anyones
            else ""
        )


def usual_job(what: str) -> Job:
    """Return the job for a document's usual copy: the players', if it is made to be handed out."""
    return Job(what, DOCUMENTS[what].usual_reader)


def sheet_job(character: AnyCharacter) -> Job:
    """Return the job for one character's sheet: the player's copy for a PC, as it may be handed over."""
    viewer: Viewer = character.player if character.sheet.pc and character.player else "gm"
    return Job("sheets", viewer, only=(character.id,))


def local_paper() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_PAPER", "LANG"))
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "letter" if re.search(_LETTER_LOCALES, name) else "a4"


def as_preferred(job: Job) -> Job:
    """Fill in the paper and fallback font that the job leaves open."""
    saved = preferences.load()
    paper = job.paper or (saved.paper if saved.paper in ("a4", "letter") else local_paper())
    return job._replace(paper=paper, font=job.font or saved.fallback_font)
