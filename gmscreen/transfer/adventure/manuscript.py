"""An adventure's file, whatever its format, as Markdown."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import copy
from itertools import accumulate
from pathlib import Path, PurePath
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from gmrules.errors import UserError
from gmrules.text import shortened
from gmscreen.files import read_at_most
from gmscreen.transfer import text as texts
from gmscreen.transfer.adventure import plain_text
from gmscreen.transfer.vault import front_matter

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag

MAX_PDF_BYTES = 200_000_000
MARKDOWN, HTML = (".md", ".markdown"), (".html", ".htm", ".xhtml")
# A table whose header is blank, so that its real header is the first row.
_EMPTY_HEADER = re.compile(r"(?m)^\|[ |]+\n(\|[-|: ]+\n)(\|[ *_]*\d?[dD]\d.*\n)")
_IMAGE_TAG = re.compile(r"""<img\s[^<>]{0,500}?\bsrc=(["'])([^"'<>]+)\1[^<>]{0,1000}>""")
# A tag that needs its end tag.
_NESTING_TAG = re.compile(
    r"(?i)<(/?)(?!(?:[ap]|li|d[dt]|t[dhr]|option|[bh]r|img|input|meta|link|source|col|area|wbr)\b)[a-z][^<>]*(?<!/)>"
)
_HIDING_STYLE = re.compile(
    r"(?i)display\s*:\s*none|visibility\s*:\s*hidden|(?:opacity|font-size)\s*:\s*0(?![.\d])"
)
_SECRET_CLASS = re.compile(r"(?i)(?<![a-z])(?:secrets?|spoilers?|hidden|[gd]m(?:only|notes?)?)(?![a-z])")
_DEEPEST, _MOST_SPANS, _MOST_RULES = 300, 500, 200
_TOO_DEEP = "That web page nests too deeply to be read."


class Pasted(NamedTuple):
    text: str
    suffix: str = ""


class Manuscript(NamedTuple):
    name: str  # the file's, without its ending
    markdown: str
    title: str = ""  # if the file states one apart from its headings
    front_matter: str = ""
    folder: Path | None = None  # where its pictures are
    pictures: Mapping[str, bytes] = MappingProxyType({})  # or the pictures themselves, by their addresses
    warnings: tuple[str, ...] = ()


def _spell_out_tables(page: "BeautifulSoup") -> None:
    """Move each caption above its table, and repeat a cell in every row that it spans, as Markdown needs."""
    for caption in page.find_all("caption"):
        if table := caption.find_parent("table"):
            caption.name = "strong"
            table.insert_before(caption)
            caption.wrap(page.new_tag("p"))
    for cell in page.find_all(["td", "th"], rowspan=re.compile(r"^\d{1,2}$"), limit=_MOST_SPANS):
        column, rows = len(cell.find_previous_siblings(["td", "th"])), int(str(cell.attrs.pop("rowspan")))
        for row in cell.parent.find_next_siblings("tr", limit=rows - 1) if cell.parent and rows > 1 else ():
            if later := row.find_all(["td", "th"], recursive=False)[column:]:
                later[0].insert_before(copy(cell))
            else:
                row.append(copy(cell))


def _hidden_elements(page: "BeautifulSoup") -> list["Tag"]:
    """Return the elements that a browser doesn't show at first, or whose class says that they are secret."""
    from soupsieve import SelectorSyntaxError

    styles = re.sub(r"(?s)/\*.*?\*/", "", " ".join(str(style.string) for style in page.find_all("style")))
    rules = re.findall(r"(?<![^{}])([^{}]++)\{([^{}]*+)\}", styles)
    found = page.select("details, [hidden], [aria-hidden=true]") + page.find_all(style=_HIDING_STYLE)
    for selector in [selector for selector, style in rules if _HIDING_STYLE.search(style)][:_MOST_RULES]:
        with suppress(SelectorSyntaxError, NotImplementedError):
            found += page.select(selector)
    return [one for one in (*found, *page.find_all(class_=_SECRET_CLASS)) if one.get_text(strip=True)]


def _label_hidden_text(page: "BeautifulSoup") -> None:
    """Label each quotation that the page hid as a note, and move hidden text out of any other quotation."""
    hidden = {id(element): element for element in _hidden_elements(page)}
    for element in hidden.values():
        if any(id(parent) in hidden for parent in element.parents):
            continue
        labelled = [element] if element.name == "blockquote" else list(element.find_all("blockquote"))
        if outer := element.find_parents("blockquote"):
            outer[-1].insert_after(note := page.new_tag("blockquote"))
            note.append(element)
            labelled = [note]
        for quotation in labelled:
            quotation.insert(0, page.new_tag("p", string="Hidden:"))


def _from_html(html: str) -> tuple[str, str]:
    """Return a web page's title, and its body as Markdown with each heading's anchors."""
    from bs4 import BeautifulSoup
    from markdownify import MarkdownConverter

    # The parser's time grows with the square of the depth.
    if max(accumulate(-1 if tag[1] else 1 for tag in _NESTING_TAG.finditer(html)), default=0) > _DEEPEST:
        raise UserError(_TOO_DEEP)
    page = BeautifulSoup(html, "html5lib")  # which closes elements as a browser does
    title = page.title.get_text() if page.title else ""
    _label_hidden_text(page)
    for unseen in page.find_all(["script", "style", "title", "template", "svg"]):
        unseen.decompose()
    _spell_out_tables(page)
    for summary in page.find_all("summary"):
        summary.name = "p"
    for heading in page.find_all(re.compile("^h[1-6]$")):
        inner = heading.find(id=True) or heading.find("a", attrs={"name": True})
        holder = heading.parent if heading.parent and heading.parent.name == "section" else None
        names = (one.get("id") or one.get("name") for one in (heading, inner, holder) if one)
        anchor = next(filter(None, names), "")
        words = " ".join(heading.get_text().split()).rstrip("¶# ")
        heading.string = f"{words} {{#{anchor}}}" if anchor else words
    converter = MarkdownConverter(
        heading_style="ATX", bullets="-", escape_underscores=False, table_infer_header=True
    )
    try:
        return title, converter.convert_soup(page)
    except RecursionError:
        raise UserError(_TOO_DEEP) from None


def from_text(text: str, name: str, suffix: str) -> Manuscript:
    text = texts.tidy(text, name)
    if suffix in HTML or re.match(r"(?i)\s*<(?:!doctype html|html)", text):
        title, markdown = _from_html(text)
        return Manuscript(name, markdown, title)
    if suffix not in MARKDOWN and not re.search(r"(?m)^#{1,6} \S", text):
        return Manuscript(name, plain_text.as_markdown(text))
    values, _, body, fault = front_matter.split(text, ["title"])
    others = front_matter.split(text, []).others
    warnings = [f"{name}: {fault}, so it was kept as text."] if fault else []
    if "\n" in others:
        in_a_line = shortened("; ".join(others.splitlines()), 300)
        warnings.append(f"The front matter is kept with the first page, out of view: {in_a_line}")
    body = _IMAGE_TAG.sub(r"![](\2)", _EMPTY_HEADER.sub(r"\2\1", body))
    return Manuscript(name, body, " ".join(values.get("title", ())), others, warnings=tuple(warnings))


def read(
    source: Path | Pasted, encoding: str = "", progress: Callable[[float], None] = lambda _: None
) -> Manuscript:
    if isinstance(source, Pasted):
        return from_text(source.text, "Pasted text", source.suffix)
    name, suffix = source.name.encode(errors="replace").decode(), source.suffix.lower()
    data = read_at_most(source, MAX_PDF_BYTES if suffix == ".pdf" else texts.MAX_BYTES, "an import")
    if data.startswith(b"%PDF-") or suffix == ".pdf":
        from gmscreen.transfer.adventure.pdf_text import read_pdf

        markdown, pictures, warnings = read_pdf(data, name, progress)
        return Manuscript(PurePath(name).stem, markdown, pictures=pictures, warnings=tuple(warnings))
    encoding, is_guess = (encoding, False) if encoding else texts.detect_encoding(data)
    found = from_text(texts.decode_as(data, encoding, name), PurePath(name).stem, suffix)
    guess = [f"The file doesn't say its encoding, and was read as {encoding}."] if is_guess else []
    return found._replace(folder=source.parent, warnings=(*guess, *found.warnings))
