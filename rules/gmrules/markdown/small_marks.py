"""Obsidian's small marks: <br>, ==highlights==, ^block-ids and inline footnotes."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it.rules_core import StateCore
    from markdown_it.rules_inline import StateInline

_BREAK = re.compile(r"(?i)<br ?/?>")
_HIGHLIGHT = re.compile(r"==(?![=\s])([^\n]{1,2000}?)(?<!\s)==")
_BLOCK_ID = re.compile(r"(?m)(?:^| )\^[A-Za-z0-9-]{1,100} *$")


def break_or_highlight_rule(state: StateInline, silent: bool) -> bool:
    """Parse <br>, and a ==highlight==."""
    if found := _BREAK.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("hardbreak", "br", 0)
    elif not (found := _HIGHLIGHT.match(state.src, state.pos, state.posMax)):
        return False
    elif not silent:
        most = state.posMax
        state.push("mark_open", "mark", 1)
        state.pos, state.posMax = found.span(1)
        state.md.inline.tokenize(state)
        state.posMax = most
        state.push("mark_close", "mark", -1)
    state.pos = found.end()
    return True


def block_ids_rule(state: StateCore) -> None:
    """Take out block ids, which only links use."""
    state.src = _BLOCK_ID.sub("", state.src)


def footnote_texts_rule(state: StateCore) -> None:
    """Give each inline footnote's mark the footnote's text."""
    notes = state.env.get("footnotes", {}).get("list", {})
    for token in (child for block in state.tokens for child in block.children or ()):
        if token.type == "footnote_ref":
            token.meta["note"] = notes[token.meta["id"]].get("content", "")
