"""Markdown as tokens, for pages, handouts, tables and the log."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from gmrules import hidden_text
from gmrules.markdown import callouts, repairs, small_marks, wikilinks

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore
    from markdown_it.token import Token

DEEPEST_CALLOUT = 5


def _hidden_text_rule(state: StateCore) -> None:
    """Take out what the reader doesn't get. Marks can span blocks, so this comes before any is parsed."""
    if state.env.get("for_players"):
        state.src = hidden_text.for_players(state.src, keeps_lines=True)
    elif not state.inlineMode:  # in one line, such as a table's result, the GM reads the comments too
        state.src = hidden_text.with_bars_escaped(hidden_text.without_comments(state.src))


def _repairs_rule(state: StateCore) -> None:
    state.src = repairs.repaired(state.src)


@cache
def markdown_parser() -> MarkdownIt:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin, move_to_end=False, always_match_refs=True)
    parser.core.ruler.before("block", "hidden_text", _hidden_text_rule)
    parser.core.ruler.before("block", "block_ids", small_marks.block_ids_rule)
    parser.core.ruler.before("block", "repairs", _repairs_rule)
    parser.core.ruler.after("inline", "footnote_texts", small_marks.footnote_texts_rule)
    parser.inline.ruler.before("link", "wikilink", wikilinks.wikilink_rule)
    parser.inline.ruler.before("link", "break_or_highlight", small_marks.break_or_highlight_rule)
    parser.block.ruler.before(
        "blockquote", "callout", callouts.callout_rule, {"alt": ["paragraph", "reference", "blockquote"]}
    )
    return parser


@lru_cache(maxsize=64)
def parsed(text: str, inside: bool = False, for_players: bool = False) -> list[Token]:
    """Parse Markdown into tokens that keep their lines' numbers. Set `inside` for the text of a callout."""
    return markdown_parser().parse(text, {"inside": inside, "for_players": for_players})


def inline_tokens(text: str, depth: int = 0) -> Iterator[Token]:
    """Yield the text's inline tokens, including those inside callouts."""
    for token in parsed(text, inside=bool(depth)):
        if token.type == "callout" and depth < DEEPEST_CALLOUT:
            yield from inline_tokens(f"{token.meta['title']}\n\n{token.content}", depth + 1)
        yield from token.children or ()
