"""Links: [[Name#Heading|label]], where only the name is needed, and Markdown's own [label](address)."""

import re
import unicodedata
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from gmrules.text import joined
from gmrules.values import MAX_NAME

if TYPE_CHECKING:
    from markdown_it.rules_inline import StateInline

WIKILINK = re.compile(
    r"(!?)\[\[(?P<target>([^\[\]\n|#]{0,200}?)(#[^\[\]\n|]{0,200}?)?)"
    r"(?:(\\?\|)(?P<shown>[^\[\]\n]{0,500}))?\]\]"
)
MARKDOWN_LINK = re.compile(
    r"(?P<picture>!?)\[(?P<label>[^\[\]\n]{0,500})\]"
    r'\(<?(?P<address>(?:[^()<>\n"]|\([^()\n]{0,99}\))+?)>?(?: +"[^"\n]{0,200}")?\)'
)
# A link whose label has a bracket or a line break. It leads nowhere, but its title is just as private.
_MISTYPED = re.compile(r"\[\[[^\[\]|]{1,400}\|(.{1,2000}?)\]\](?!\])", re.DOTALL)
NOT_IN_NAMES = "[]|#\n"


class Wikilink(NamedTuple):
    name: str
    heading: str = ""  # with its "#"
    label: str = ""
    embedded: bool = False
    bar: str = "|"  # inside a table it has a backslash before it

    @classmethod
    def of(cls, found: re.Match[str]) -> "Wikilink":
        return cls(found[3].strip(), found[4] or "", found[6] or "", bool(found[1]), found[5] or "|")

    @property
    def words(self) -> str:
        """The text that a reader sees: the label, or else the name or heading."""
        return self.label.strip() or self.name or self.heading.rpartition("#")[2].lstrip("^")

    @property
    def trail(self) -> str:
        """The words that the GM sees: as in Obsidian, they include the headings."""
        headings = (one for one in self.heading.split("#") if not one.startswith("^"))
        return self.label.strip() or joined(" > ", self.name, *headings) or self.words

    def __str__(self) -> str:
        label = self.bar + self.label if self.label else ""
        return f"{'!' if self.embedded else ''}[[{self.name}{self.heading}{label}]]"


def can_be_linked(name: str) -> bool:
    return bool(name.strip()) and set(name).isdisjoint(NOT_IN_NAMES)


def title_for_a_page(name: str) -> str:
    """Return a name that a link can have, with room left for a number."""
    plain = name.encode(errors="replace").decode().translate(str.maketrans("[]|#", "()- "))
    return " ".join(unicodedata.normalize("NFC", plain).split())[: MAX_NAME - 10] or "Untitled"


def bar_at(text: str, place: int) -> str:
    """Return the separator for a link's label at this position, escaped if it would end a table's cell."""
    start = text.rfind("\n", 0, place) + 1
    return "\\|" if text[start : start + 20].lstrip("> ").startswith("|") else "|"


def changed(found: re.Match[str], change: Callable[[Wikilink], Wikilink | str]) -> str:
    """Return a matched link's text after `change`. An unchanged link stays exactly as it was typed."""
    link = Wikilink.of(found)
    if (new := change(link)) == link:
        return found[0]
    if isinstance(new, Wikilink) and not link.label:
        new = new._replace(bar=bar_at(found.string, found.start()))
    return str(new)


def rewritten(text: str, change: Callable[[Wikilink], Wikilink | str]) -> str:
    return WIKILINK.sub(lambda found: changed(found, change), text) if "[[" in text else text


def links_as_words(text: str) -> str:
    """Return a text with each link replaced by its words, so that no title shows from behind a label."""
    return _MISTYPED.sub(r"\1", rewritten(text, lambda link: link.words)) if "[[" in text else text


def wikilink_rule(state: "StateInline", silent: bool) -> bool:
    if not (found := WIKILINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("wikilink", "", 0).meta = {"link": Wikilink.of(found)}
    state.pos = found.end()
    return True
