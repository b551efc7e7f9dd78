"""A page's Markdown, with Obsidian's links, callouts, comments and tickable lists."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from gmrules.matching import fold, words_of
from gmrules.text import joined, shortened
from gmscreen.model import entry_kinds
from gmscreen.model.book.wikilinks import WIKILINK, Wikilink, links_as_words, rewritten

if TYPE_CHECKING:  # the parser is slow to import, and launch needs none
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_core import StateCore
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

READ, CLUE = (
    entry_kinds.ReadOut.key,
    entry_kinds.ClueGiven.key,
)  # a callout is named for the entry that gives it
TASK = re.compile(r"\[([ xX])\] ")
# Any kind counts, so that an oddly named aside is never taken for part of a passage. Options follow a "|".
CALLOUT = re.compile(r">\s*\[!([^\[\]|]{0,200})(?:\|[^\[\]]{0,200})?\][+-]?[ \t]*(.*)")
# Mermaid's remarks start with "%%". A block with a quoted line isn't spared, since that may be a passage.
_CODE_THAT_STAYS = r"^```\w[^\n`]*\n(?:(?![ \t]*(?:>|```))[^\n]*\n)*```$|`%%`"
# One that is never closed runs to the end, as in Obsidian. That is also the safe way to be wrong.
_COMMENT = re.compile(rf"({_CODE_THAT_STAYS})|%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL | re.MULTILINE)
# Where a page can be cut without changing its links: before an unindented paragraph that isn't in a fence.
_FENCE_OR_CUT = re.compile(r"(?ms)^ {0,3}(`{3,}(?=[^`\n]*$)|~{3,}).*?(?:^ {0,3}\1|\Z)|\n\n(?=\S)")
_BREAK = re.compile(r"(?i)<br ?/?>")
_HIGHLIGHT = re.compile(r"==(?![=\s])([^\n]{1,2000}?)(?<!\s)==")
_BLOCK_ID = re.compile(r"(?m)(?:^| )\^[A-Za-z0-9-]{1,100} *$")
# Whether a line may have any Markdown in it.
MARKUP = re.compile(r"[*_`\[<\\]|==|~~")
_DEEPEST = 5


class Passage(NamedTuple):
    """Text that the GM has marked for players. `text` is plain, apart from its links."""

    kind: str
    title: str
    text: str
    line: int


def _wikilink(state: StateInline, silent: bool) -> bool:
    if not (found := WIKILINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("wikilink", "", 0).meta = {"link": Wikilink.of(found)}
    state.pos = found.end()
    return True


def _callout(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """Parse a callout. A line without ">" may be the GM's own, so it ends a callout, but not a nested one."""

    def line(number: int) -> str:
        return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]

    def belongs(text: str) -> bool:
        return not CALLOUT.fullmatch(text) if text.startswith(">") else bool(text and state.env.get("inside"))

    if state.is_code_block(first) or not (found := CALLOUT.fullmatch(line(first))):
        return False
    if not silent:
        end = first + 1
        while end < stop and belongs(line(end)):
            end += 1
        token = state.push("callout", "", 0)
        token.info, token.meta, token.map = (
            found[1].strip().lower(),
            {"title": found[2].strip()},
            [first, end],
        )
        token.content = "\n".join(line(n).removeprefix(">").removeprefix(" ") for n in range(first + 1, end))
        state.line = end
    return True


def _small_mark(state: StateInline, silent: bool) -> bool:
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


def _prepare(state: StateCore) -> None:
    """Take out block ids, and keep the bar in a table's [[link|label]] from ending its cell."""

    def escaped(row: re.Match[str]) -> str:
        is_in_a_table = "|" in WIKILINK.sub("", row[0])
        return rewritten(row[0], lambda link: link._replace(bar="\\|")) if is_in_a_table else row[0]

    state.src = re.sub(r"(?m)^.*\[\[.*$", escaped, _BLOCK_ID.sub("", state.src))


def _attach_footnotes(state: StateCore) -> None:
    """Give each inline footnote's mark the footnote's text."""
    notes = state.env.get("footnotes", {}).get("list", {})
    for token in (child for block in state.tokens for child in block.children or ()):
        if token.type == "footnote_ref":
            token.meta["note"] = notes[token.meta["id"]].get("content", "")


@cache
def markdown_parser() -> MarkdownIt:
    """Return the one parser, for pages, handouts, tables and the log."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin, move_to_end=False, always_match_refs=True)
    parser.core.ruler.after("normalize", "prepare", _prepare)
    parser.core.ruler.after("inline", "attach_footnotes", _attach_footnotes)
    parser.inline.ruler.before("link", "wikilink", _wikilink)
    parser.inline.ruler.before("link", "small_mark", _small_mark)
    parser.block.ruler.before(
        "blockquote", "callout", _callout, {"alt": ["paragraph", "reference", "blockquote"]}
    )
    return parser


def without_comments(text: str) -> str:
    """Return text with its comments removed, keeping every line's number."""

    def blank(found: re.Match[str]) -> str:
        if found[1] or "\n" not in found[0]:
            return found[1] or ""
        in_quote = text.startswith(">", text.rfind("\n", 0, found.start()) + 1)
        return "".join(
            "\n>" if in_quote and line.startswith(">") else "\n" for line in found[0].split("\n")[1:]
        )

    return _COMMENT.sub(blank, text)


@lru_cache(maxsize=64)
def parsed(text: str, inside: bool = False) -> list[Token]:
    """Parse a page's Markdown into tokens, without comments. Set `inside` for the text of a callout."""
    return markdown_parser().parse(without_comments(text), {"inside": inside})


def inline_tokens(text: str, depth: int = 0) -> Iterator[Token]:
    """Yield the text's inline tokens, including those inside callouts."""
    for token in parsed(text, inside=bool(depth)):
        if token.type == "callout" and depth < _DEEPEST:
            yield from inline_tokens(f"{token.meta['title']}\n\n{token.content}", depth + 1)
        yield from token.children or ()


@lru_cache(maxsize=8_192)
def _names_in(part: str) -> tuple[str, ...]:
    return tuple(token.meta["link"].name for token in inline_tokens(part) if token.type == "wikilink")


def linked_names(text: str) -> list[str]:
    """Return each linked name once, in order. This runs at every key, so unchanged paragraphs are cached."""
    if "[[" not in text:
        return []
    names: dict[str, str] = {}
    text = without_comments(text)
    cuts = [found.end() for found in _FENCE_OR_CUT.finditer(text) if not found[1]]
    parts = (text[start:end] for start, end in pairwise([0, *cuts, len(text)]))
    for name in dict.fromkeys(name for part in parts if "[[" in part for name in _names_in(part) if name):
        names.setdefault(fold(name), name)
    return list(names.values())


def _spoken_words(token: Token) -> str:
    if token.type == "wikilink":
        return str(token.meta["link"]._replace(bar="|"))
    if token.type.endswith("break"):
        return "\n"
    return token.content if token.type in ("text", "code_inline") else ""


def _spoken_line(tokens: Iterable[Token]) -> str:
    """Return inline tokens as plain text, leaving out struck-out words, which plain text can't mark."""
    words, struck = "", 0
    for token in tokens:
        struck += token.nesting if token.tag == "s" else 0
        words += "" if struck else _spoken_words(token)
    return re.sub(r" {2,}", " ", words).strip()


def spoken(text: str) -> str:
    """Return Markdown as plain text for players, without nested callouts, pictures or link addresses."""
    lines: list[str] = []
    lead, cells, footnotes = "", None, 0
    for token in parsed(text, inside=True):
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


@lru_cache(maxsize=1_024)  # the overviews ask for those of every page with a clue, at each new entry
def passages(text: str) -> list[Passage]:
    found = []
    for token in parsed(text) if "[!" in text else ():
        if token.type == "callout" and token.info in (READ, CLUE) and token.map:
            title, body = spoken(token.meta["title"]), spoken(token.content)
            if body or (title and token.info == CLUE):  # a passage's title is only the GM's cue
                found.append(Passage(token.info, title if body else "", body or title, token.map[0]))
    return found


def label_of(passage: Passage) -> str:
    """Return a passage's title, or its first words if it has none."""
    words = WIKILINK.sub(lambda found: Wikilink.of(found).words, passage.title or passage.text)
    return words[:200] if passage.title else shortened(" ".join(words.split()), 60)


def with_task_toggled(text: str, line: int) -> str:
    lines = re.split(r"(?<=\n)|(?<=\r)(?!\n)", text)
    lines[line] = TASK.sub(lambda found: "[x] " if found[1] == " " else "[ ] ", lines[line], count=1)
    return "".join(lines)


def plain_words(markdown: str) -> str:
    """Return a line of Markdown, such as a table's result, without its markup."""
    [line] = markdown_parser().parseInline(markdown)
    return links_as_words("".join(map(_spoken_words, line.children or ())))


def part_of(text: str, heading: str) -> str:
    """Return the part of a page that "#A#B" or "#^block" points to, or with neither the whole page."""
    text, wanted = without_comments(text), heading.rpartition("#")[2].strip()
    if not wanted:
        return text
    lines = text.split("\n")
    blocks = [(token, token.map[0], token.map[1]) for token in parsed(text) if token.map]
    if wanted.startswith("^"):
        line = next((n for n, one in enumerate(lines) if one.split()[-1:] == [wanted]), -1)
        is_below = line >= 0 and lines[line].strip() == wanted  # as a table's or a list's id is
        before = [one for one in blocks if one[1] <= line and (not one[0].level or not is_below)]
        if not before:
            return ""
        token, first, stop = before[-1]
        return token.content if token.type in ("callout", "inline") else "\n".join(lines[first:stop])
    headings = [one for one in blocks if one[0].type == "heading_open" and not one[0].level]
    for token, first, stop in headings:
        if words_of(lines[first]) == words_of(wanted):
            end = next(
                (start for other, start, _ in headings if start >= stop and other.tag <= token.tag),
                len(lines),
            )
            return "\n".join(lines[first:end])
    return ""
