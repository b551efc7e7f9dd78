"""The parts of a page that players can be given: passages to read out, clues and plain quotations."""

import re
from functools import lru_cache
from typing import NamedTuple

from gmrules import hidden_text
from gmrules.markdown.gm_notes import split_at_note
from gmrules.markdown.parser import parsed
from gmrules.markdown.plain import spoken, stressed, unstressed
from gmrules.markdown.wikilinks import links_as_words
from gmrules.text import shortened
from gmscreen.model import entry_kinds

# A callout is named for the entry that gives it.
READ, CLUE = entry_kinds.ReadOut.key, entry_kinds.ClueGiven.key

_SIDEBAR = re.compile(
    r" *(?:\*\*[^*\n]+(?:[:.]\*\*|\*\*:)|#)"
)  # starts a quotation that has a label or a heading


class Passage(NamedTuple):
    """Text that players can be given. `text` is plain, apart from its links."""

    kind: str
    title: str
    text: str
    line: int
    stressed: str = ""  # the text again, with its bold and italics


def unquoted(lines: list[str]) -> str:
    return "\n".join(re.sub("^ *> ?", "", line) for line in lines)


def offered_and_note(markdown: str, kind: str) -> tuple[str, str]:
    """Split a passage's Markdown where a note starts. A clue may well be a secret, or be about a trap."""
    return split_at_note(markdown, only_if_addressed=kind == CLUE)


def _passage(kind: str, title: str, markdown: str, line: int) -> Passage | None:
    offered, _ = offered_and_note(markdown, kind)
    words, title = stressed(offered), spoken(title)
    if unstressed(words):
        return Passage(kind, title, unstressed(words), line, words)
    return Passage(kind, "", title, line, title) if title and kind == CLUE else None


@lru_cache(maxsize=1_024)  # the overviews ask for those of every page with a clue, at each new entry
def passages(text: str) -> list[Passage]:
    """Return the passages and clues that a page marks. A passage's title is only the GM's cue."""
    found = (
        _passage(token.info, token.meta["title"], token.content, token.map[0])
        for token in (parsed(text, for_players=True) if "[!" in text else ())
        if token.type == "callout" and token.info in (READ, CLUE) and token.map
    )
    return list(filter(None, found))


def quotations(text: str) -> list[Passage]:
    """Return a page's unmarked quotations, which only a click reads out."""
    lines = hidden_text.for_players(text, keeps_lines=True).split("\n")
    quoted = {
        token.map[0]: unquoted(lines[slice(*token.map)])
        for token in (parsed(text, for_players=True) if ">" in text else ())
        if token.type == "blockquote_open" and token.map and not token.level
    }
    found = (_passage(READ, "", own, line) for line, own in quoted.items() if not _SIDEBAR.match(own))
    return list(filter(None, found))


def label_of(passage: Passage) -> str:
    """Return a passage's title, or its first words if it has none."""
    words = links_as_words(passage.title or passage.text)
    return words[:200] if passage.title else shortened(" ".join(words.split()), 60)
