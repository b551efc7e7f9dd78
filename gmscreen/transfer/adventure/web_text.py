"""An adventure's web page as Markdown, with its hidden text labelled and its headings' anchors kept."""

import re
from contextlib import suppress
from copy import copy

from bs4 import BeautifulSoup, Tag
from soupsieve import SelectorSyntaxError

from gmscreen.transfer import web_pages

_HIDING_STYLE = re.compile(
    r"(?i)display\s*:\s*none|visibility\s*:\s*hidden|(?:opacity|font-size)\s*:\s*0(?![.\d])"
)
_SECRET_CLASS = re.compile(r"(?i)(?<![a-z])(?:secrets?|spoilers?|hidden|[gd]m(?:only|notes?)?)(?![a-z])")
_MOST_SPANS, _MOST_RULES = 500, 200


def _spell_out_tables(page: BeautifulSoup) -> None:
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


def _hidden_elements(page: BeautifulSoup) -> list[Tag]:
    """Return the elements that a browser doesn't show at first, or whose class says that they are secret."""
    styles = re.sub(r"(?s)/\*.*?\*/", "", " ".join(str(style.string) for style in page.find_all("style")))
    rules = re.findall(r"(?<![^{}])([^{}]++)\{([^{}]*+)\}", styles)
    found = page.select("details, [hidden], [aria-hidden=true]") + page.find_all(style=_HIDING_STYLE)
    for selector in [selector for selector, style in rules if _HIDING_STYLE.search(style)][:_MOST_RULES]:
        with suppress(SelectorSyntaxError, NotImplementedError):
            found += page.select(selector)
    return [one for one in (*found, *page.find_all(class_=_SECRET_CLASS)) if one.get_text(strip=True)]


def _label_hidden_text(page: BeautifulSoup) -> None:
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


def title_and_markdown(html: str) -> tuple[str, str]:
    page = web_pages.tree_of(html)
    title = page.title.get_text() if page.title else ""
    _label_hidden_text(page)
    _spell_out_tables(page)
    for summary in page.find_all("summary"):
        summary.name = "p"
    for heading in page.find_all(re.compile("^h[1-6]$")):
        inner = heading.find(id=True) or heading.find("a", attrs={"name": True})
        holder = heading.parent if heading.parent and heading.parent.name == "section" else None
        names = (one.get("id") or one.get("name") for one in (heading, inner, holder) if one)
        anchor = next(filter(None, names), "")
        words = " ".join(heading.get_text().split()).rstrip("¶# ")
        for picture in heading.find_all("img"):
            heading.insert_after(picture)
        heading.string = f"{words} {{#{anchor}}}" if anchor else words
    return title, web_pages.markdown_of(page)
