"""A document as Markdown or as plain text."""

import base64
import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec.structs import replace

from gmrules.text import joined, utf16_length
from gmscreen.documents import blocks as b
from gmscreen.storage.pictures import stored_format

_WIDTH = 76
_SPECIAL = re.compile(r"(?P<address>https?://[^\s<>\[\]*`]+)|[\\`*_\[\]<>|~]|&(?=#?\w+;)")
_MARKDOWN_LEADS = {"quote": "> ", "summary": "> ", "event": "- "}


def _flat(blocks: Iterable[b.Block]) -> Iterator[b.Block]:
    for block in blocks:
        if isinstance(block, b.Tent):
            yield block.head
        elif isinstance(block, b.Group):
            yield from _flat(block.blocks)
        elif isinstance(block, b.Ornament) and block.in_words:
            yield from _flat([block.in_words])
        else:
            yield block


def _escape(text: str) -> str:
    text = _SPECIAL.sub(lambda found: found["address"] or f"\\{found[0]}", text)
    text = re.sub(
        r"(?m)^[ \t]*(?:([-+=#])|(\d+)([.)]))", lambda m: f"\\{m[1]}" if m[1] else f"{m[2]}\\{m[3]}", text
    )
    return re.sub(r"\s*\n\s*", "  \n", text)


def _one_line(text: str) -> str:
    return _escape(" ".join(text.split()))


def _marked(run: b.Run) -> str:
    text = _escape(run.text)
    mark = "**" if run.bold else ""
    if run.italic or run.aside:
        mark += "*"
    if run.struck:
        text = f"~~{text}~~"
    return text.replace(text.strip(), f"{mark}{text.strip()}{mark}", 1) if text.strip() else text


def _markdown(block: b.Block, deepest: int = 6) -> str:
    match block:
        case b.Masthead():
            under = joined(" · ", block.kicker, block.subtitle)
            title = f"# {_one_line(block.title)}"
            return f"{title}\n\n*{_one_line(under)}*" if under else title
        case b.Heading():
            return f"{'#' * min(block.level + 1, deepest)} {_one_line(block.text)}"
        case b.Para():
            lead = _MARKDOWN_LEADS.get(block.style, "")
            if block.bullet:
                lead = "   " * (block.depth - 1) + block.bullet.replace("•", "-") + " "
            text = "".join(map(_marked, b.runs_of(block.text)))
            return lead + (text.replace("\n", "\n> ") if lead == "> " else text)
        case b.Grid():
            lines = [f"| {' | '.join(map(_one_line, row))} |" for row in block.rows]
            return "\n".join((lines[0], "|---" * len(block.rows[0]) + "|", *lines[1:]))
        case b.Picture():
            address = f"data:image/{stored_format(block.data)};base64,{base64.b64encode(block.data).decode()}"
            return f"![{_one_line(block.caption)}]({address})"
    return "---" if block in (b.Marker("rule"), b.Marker("page")) else _escape(_text(block))


def _wrapped(text: str, first: str = "", rest: str = "") -> str:
    wrapper = textwrap.TextWrapper(_WIDTH, first, rest, break_long_words=False, break_on_hyphens=False)
    lines = []
    for line in text.splitlines():
        lines.append(wrapper.fill(line))
        wrapper.initial_indent = rest
    return "\n".join(lines)


def _text(block: b.Block, wrap: bool = False) -> str:
    match block:
        case b.Masthead():
            under = joined(" · ", block.kicker, block.subtitle)
            return f"{block.title}\n{'=' * min(_WIDTH, len(block.title))}\n{under}".strip()
        case b.Heading():
            underline = "-" if block.level > 1 else "="
            return f"{block.text}\n{underline * min(_WIDTH, len(block.text))}"
        case b.Para():
            indent = "  " * block.depth
            if block.style in ("event", "quote"):
                indent += "  "
            first = f"{indent[2:]}{block.bullet} " if block.bullet else indent
            text = "".join(run.text for run in b.runs_of(block.text))
            return _wrapped(text, first, indent) if wrap else first + text.replace("\n", f"\n{indent}")
        case b.Grid():
            widths = [min(30, max(map(len, column))) for column in zip(*block.rows, strict=True)]
            return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in block.rows)
        case b.Figures():
            return "   ".join(f"{label} {value or '___'}" for label, value in block.pairs)
        case b.FormRow():
            return "\n".join(f"{label.partition(',')[0]}:" for _, label, _ in block.boxes)
        case b.IndexLine():
            return block.text
        case b.Boxes():
            return block.label
        case b.Picture():
            return f"[Picture: {block.caption}]" if block.caption else "[Picture]"
    return "* * *" if block in (b.Marker("rule"), b.Marker("page")) else ""


def as_markdown(document: b.Document) -> str:
    return "\n\n".join(filter(None, map(_markdown, _flat(document.stamped_blocks)))) + "\n"


def as_text(document: b.Document, wrap: bool = False) -> str:
    """Return a document as plain text, unwrapped by default, as editors and mail programs wrap it."""
    return "\n\n".join(filter(None, (_text(block, wrap) for block in _flat(document.stamped_blocks)))) + "\n"


def _in_pieces(block: b.Block, most: int) -> Iterator[str]:
    """Yield a block's Markdown for chat, halved between words until each piece fits, with its own styles."""
    whole = _escape(_text(block)) if isinstance(block, b.Picture | b.Grid) else _markdown(block, deepest=3)
    if utf16_length(whole) <= most:
        yield whole
        return
    para = block if isinstance(block, b.Para) else b.Para(_text(block))
    words = [
        run._replace(text=word)
        for run in b.runs_of(para.text)
        for word in re.findall(r"\S{1,99}\s{0,9}|\s", run.text)
    ]
    for half in (words[: len(words) // 2], words[len(words) // 2 :]):
        looks = groupby(half, key=lambda run: run._replace(text=""))
        runs = tuple(look._replace(text="".join(run.text for run in own)) for look, own in looks)
        yield from _in_pieces(replace(para, text=runs), most)


def chat_parts(document: b.Document, most: int = 2_000) -> list[str]:
    """Return a document as Markdown, in parts that fit a chat server's message. Pictures are only named."""
    parts = [""]
    for piece in (one for block in _flat(document.stamped_blocks) for one in _in_pieces(block, most - 20)):
        piece = re.sub(r"@(?=everyone|here)", "@\u200b", piece.strip())  # which would call the whole server
        if utf16_length(longer := joined("\n\n", parts[-1], piece)) <= most:
            parts[-1] = longer
        else:
            parts.append(piece)
    return parts
