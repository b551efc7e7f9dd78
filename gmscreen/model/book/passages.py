"""The parts of a page that players can be given: passages to read out, clues and plain quotations."""

import re
from functools import lru_cache
from typing import NamedTuple

from gmrules import hidden_text
from gmrules.text import shortened
from gmscreen.model import entry_kinds
from gmscreen.model.markdown.parser import parsed
from gmscreen.model.markdown.plain import spoken, stressed, unstressed
from gmscreen.model.markdown.wikilinks import links_as_words

# A callout is named for the entry that gives it.
READ, CLUE = entry_kinds.ReadOut.key, entry_kinds.ClueGiven.key

_GM = r"(?:gm|dm|(?:game|dungeon) ?master)"
_ANY_GM = rf"(?:{_GM}|mc|keeper|referee|warden|judge)"
_TO_THE_GM = (
    rf"(?:(?:notes? (?:to|for)|for)(?: the)? {_ANY_GM}s?(?: only)?"
    rf"|{_ANY_GM}(?:['’]?s)?[ -](?:eyes only|only|notes?|info\w*|secrets?|tips?)|{_GM})"
)
_SPOILER = r"(?:secrets?|developments?|traps?|treasures?|tactics|spoilers?|hidden)"
_LINE_START = r"^[ >]*+(?:[-+] |\* |\d+[.)] )?"
_COLON = r"(?: \([^()\n]{0,40}\))?[*_]*+(?: ?[:—]| [-–] )"


def _label(words: str) -> re.Pattern[str]:
    """Return a pattern for some words as a label: before a colon, in emphasis, or as a heading."""
    phrase = rf"(?:[\w'’-]{{1,20}} ){{0,2}}{words}(?: [\w'’-]{{1,20}}){{0,2}}"
    return re.compile(
        rf"(?im){_LINE_START}[(\[]?(?:[*_]*+{phrase}{_COLON}|[*_]++{phrase}(?:[.!][*_]|[*_]++(?:[.\])]| *$))"
        rf"|(?=(?-i:[A-Z])){words}(?:[.\])]| *$)|[*_]++{words}[*_]|#++ {phrase}:? *$)"
        rf"|(?:(?<=[.!?”\"] )|[(\[])(?:[*_]*+{words}{_COLON}|[*_]++{words}\.[*_])"
    )


# A clue may well be a secret, or be about a trap, so only words to the GM end one.
_NOTES = {READ: _label(f"(?:{_TO_THE_GM}|{_SPOILER})"), CLUE: _label(_TO_THE_GM)}


class Passage(NamedTuple):
    """Text that players can be given. `text` is plain, apart from its links."""

    kind: str
    title: str
    text: str
    line: int
    stressed: str = ""  # the text again, with its bold and italics


def split_at_note(markdown: str, kind: str = READ) -> tuple[str, str]:
    """Split a quotation's text where a note for the GM starts, such as "**Trap.**" or "GM only:"."""
    note = _NOTES[kind].search(hidden_text.covered(markdown))
    return (markdown[: note.start()], markdown[note.start() :]) if note else (markdown, "")


def unquoted(lines: list[str]) -> str:
    return "\n".join(re.sub("^ *> ?", "", line) for line in lines)


def _passage(kind: str, title: str, markdown: str, line: int) -> Passage | None:
    words, title = stressed(split_at_note(markdown, kind)[0]), spoken(title)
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
    found = (
        _passage(READ, "", unquoted(lines[slice(*token.map)]), token.map[0])
        for token in (parsed(text, for_players=True) if ">" in text else ())
        if token.type == "blockquote_open" and token.map and not token.level
    )
    return list(filter(None, found))


def label_of(passage: Passage) -> str:
    """Return a passage's title, or its first words if it has none."""
    words = links_as_words(passage.title or passage.text)
    return words[:200] if passage.title else shortened(" ".join(words.split()), 60)
