"""The spelling of a link: [[Name#Heading|label]]. Only the name is needed."""

import re
from collections.abc import Callable
from typing import NamedTuple

WIKILINK = re.compile(
    r"(!?)\[\[([^\[\]\n|#]{0,200}?)(#[^\[\]\n|]{0,200}?)?(?:(\\?\|)([^\[\]\n]{0,500}))?\]\]"
)
NOT_IN_NAMES = "[]|#\n"


class Wikilink(NamedTuple):
    name: str
    heading: str = ""  # with its "#"
    label: str = ""
    embedded: bool = False
    bar: str = "|"  # inside a table it has a backslash before it

    @classmethod
    def of(cls, found: re.Match[str]) -> "Wikilink":
        return cls(found[2].strip(), found[3] or "", found[5] or "", bool(found[1]), found[4] or "|")

    @property
    def words(self) -> str:
        """What a reader sees."""
        return self.label.strip() or self.name or self.heading.lstrip("#")

    def __str__(self) -> str:
        label = self.bar + self.label if self.label else ""
        return f"{'!' if self.embedded else ''}[[{self.name}{self.heading}{label}]]"


def can_be_linked(name: str) -> bool:
    return bool(name.strip()) and set(name).isdisjoint(NOT_IN_NAMES)


def rewritten(text: str, change: Callable[[Wikilink], Wikilink | str]) -> str:
    """A link that `change` leaves alone stays exactly as it was typed."""

    def one(found: re.Match[str]) -> str:
        link = Wikilink.of(found)
        return found[0] if (new := change(link)) == link else str(new)

    return WIKILINK.sub(one, text) if "[[" in text else text
