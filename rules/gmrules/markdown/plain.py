"""Markdown as plain text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from gmrules.markdown.parser import markdown_parser, parsed
from gmrules.markdown.wikilinks import links_as_words
from gmrules.text import joined

if TYPE_CHECKING:
    from markdown_it.token import Token

# Whether a line may have any Markdown in it.
MARKUP = re.compile(r"[*_`\[<\\]|==|~~")
# In a stressed text, each of these switches its style on or off.
BOLD, ITALIC = "\x02", "\x03"
_STRESSES = {"strong": BOLD, "mark": BOLD, "em": ITALIC}


def _spoken_words(token: Token) -> str:
    if token.type == "wikilink":
        return str(token.meta["link"]._replace(bar="|"))
    if token.type.endswith("break"):
        return "\n"
    return token.content if token.type in ("text", "code_inline") else ""


def _spoken_line(tokens: Iterable[Token]) -> str:
    """Return inline tokens as stressed text, leaving out struck-out words, which plain text can't mark."""
    words, struck = "", 0
    for token in tokens:
        struck += token.nesting if token.tag == "s" else 0
        words += "" if struck else _STRESSES.get(token.tag) or _spoken_words(token)
    return re.sub(r" {2,}", " ", words).strip()


def stressed(text: str) -> str:
    """Return Markdown as text for players, with its [[links]] and stresses, but no callouts or pictures."""
    lines: list[str] = []
    lead, cells, footnotes = "", None, 0
    for token in parsed(text, inside=True, for_players=True):
        if footnotes or token.type.startswith("footnote_reference"):
            footnotes += token.nesting
        elif token.type == "list_item_open":
            lead = f"{token.info}. " if token.info else "• "
        elif token.type == "tr_open":
            cells = list[str]()
        elif token.type == "tr_close":
            lines.append(joined(" · ", *cells or ()))
            cells = None
        elif token.type == "inline":
            (lines if cells is None else cells).append(lead + _spoken_line(token.children or ()))
            lead = ""
    return "\n".join(lines).strip()


def unstressed(text: str) -> str:
    return text.replace(BOLD, "").replace(ITALIC, "").strip()


def spoken(markdown: str) -> str:
    """Return Markdown as plain text for players, with its [[links]]."""
    return unstressed(stressed(markdown))


def plain_words(markdown: str) -> str:
    """Return a line of Markdown, such as a table's result, without its markup."""
    [line] = markdown_parser().parseInline(markdown)
    return links_as_words("".join(map(_spoken_words, line.children or ())))
