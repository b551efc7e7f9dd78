"""The Markdown within a cell or a line: emphasis, the Dice Roller plug-in's rolls, and links to tables."""

import re
from collections.abc import Iterable

from gmrules.markdown.wikilinks import MARKDOWN_LINK, WIKILINK
from gmrules.matching import words_of
from gmrules.random_tables import DICE_IN_TEXT, note_and_anchor
from gmscreen.transfer.tables.drafts import Draft

_MARKED = re.compile(r"[*_`\\<]")
_EMPHASIS = re.compile(r"(?<![\w\\])(\*{1,3}|_{1,3}|`)(?=\S)(.{1,500}?)(?<=\S)\1(?!\w)")
# Converted books repeat a roll in brackets, for readers who lack the plug-in.
_ROLLER = re.compile(
    r"`dice(?:-mod|\+|-)?: ?(?P<roll>[^`]{1,300})`(?P<more>[-+]\d{1,4}\b)?"
    r"(?P<echo> \(`(?P<again>[^`]{1,50})`\))?"
)
_DICE_AS_CODE = re.compile(f"`({DICE_IN_TEXT})`")


def _rolled(found: re.Match[str]) -> str:
    """Convert the plug-in's `dice: 1d6`, `dice: [[Note^id]]` or `dice: [](Note.md#^id)` to our [[…]] form."""
    roll, more, echo = found["roll"].replace("\\|", "|"), found["more"] or "", found["echo"] or ""
    if wikilink := WIKILINK.search(roll):
        return f"[[{wikilink['target']}]]{more}{echo}"
    if link := MARKDOWN_LINK.search(roll):
        return f"[[{'#'.join(note_and_anchor(link['address'])).rstrip('#')}]]{more}{echo}"
    dice = roll.partition("|")[0].strip()
    is_echoed = (found["again"] or "").replace(" ", "") == dice.replace(" ", "")
    return f"[[{dice}{more}]]{'' if is_echoed else echo}"


def live(text: str) -> str:
    """Return a result's Markdown with its rolls in our form, and only the escapes that it still needs."""
    if not _MARKED.search(text):
        return text
    text = re.sub(r"(?i)<br ?/?>", " ", _ROLLER.sub(_rolled, text))
    text = re.sub(r"(?<=\d)\\(\*)(?=\d)|\\([-+.,:;|()!?'\"/%])|(\\.)", r"\1\2\3", text)
    return _DICE_AS_CODE.sub(r"\1", text)


def plain(text: str) -> str:
    """Return a key, heading or title without its Markdown."""
    if not _MARKED.search(text):
        return text
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", live(text)))
    return re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", text)


def _slug(anchor: str) -> str:
    """Return the form that a heading shares with GitHub's and Obsidian's links to it."""
    return "^" * anchor.startswith("^") + "".join(words_of(anchor))


class Links:
    """A resolver of the links in one file's results to the names of its tables."""

    def __init__(self, note: str, drafts: Iterable[Draft]) -> None:
        self._note = _slug(note)
        self._names = {_slug(anchor): draft.name for draft in drafts for anchor in draft.anchors}
        self._names.pop("", None)

    def resolved(self, text: str) -> str:
        """Rewrite [[Note#^block]], [[Note#Heading]] and [label](#heading) as [[a table]]."""
        return MARKDOWN_LINK.sub(self._from_link, WIKILINK.sub(self._from_wikilink, text))

    def _from_wikilink(self, link: re.Match[str]) -> str:
        path, anchor = [*re.split(r"#|(?=\^)", link["target"], maxsplit=1), ""][:2]
        note, label = path.rpartition("/")[2], f"|{link['shown']}" if link["shown"] else ""
        if name := self._names.get(_slug(anchor)):
            return f"[[{name}]]"
        if not (anchor or label):
            return link[0]
        is_elsewhere = _slug(note) not in ("", self._note)
        return f"[[{note if not anchor or (anchor.startswith('^') and is_elsewhere) else anchor}{label}]]"

    def _from_link(self, link: re.Match[str]) -> str:
        note, anchor = note_and_anchor(link["address"])
        name = self._names.get(_slug(anchor)) if _slug(note) in ("", self._note) else None
        return f"[[{name}]]" if name and ":" not in link["address"] else link[0]
