"""Taking out of a text the parts that don't show but could tell: comments, links' targets and addresses."""

import html
import re
from collections.abc import Callable

from gmrules import hidden_text
from gmrules.markdown.gm_notes import without_notes
from gmrules.markdown.wikilinks import MARKDOWN_LINK, links_as_words
from gmscreen.storage.pictures import SCHEME

# A footnote: its definition, a reference to it, or an inline note.
_FOOTNOTE = re.compile(
    r"(?m)^ {0,3}\[\^[^\]\s]{1,100}\]:.*(?:\n+(?: {2}|\t).*|\n(?![\n\[]).+)*\n?"
    r"|\[\^[^\]\s]{1,100}\]|\^\[(?:[^\[\]]|\[\[?[^\[\]]*\]\]?)*+\]"
)
_PAGE_ADDRESS = re.compile(r"(?i)obsidian:|#|(?!\w+://).*?\.(?:md|markdown)\b")
# What follows a link's "](", or the "]:" that defines one; or a web or mail address that stands alone.
_ADDRESS = re.compile(
    r"(?:(?<=\]\()|(?<=\]:)(?=\s{0,9}\S{0,200}[/.]\w))\s{0,9}(?P<target><[^<>\n]*>|(?:[^\s()]|\([^\s()]*\))+)"
    r"|<?\b(?:https?://|mailto:|www\.)[^\s<>]+>?"
)
_MAY_HAVE_ADDRESS = re.compile(r"\][(:]|://|mailto:|www\.")


def _label_if_to_a_page(link: re.Match[str]) -> str:
    return link["label"] if _PAGE_ADDRESS.match(link["address"]) and not link["picture"] else link[0]


def for_players(text: str) -> str:
    """Return a text without what its marks hide, and without any note that is addressed to the GM."""
    return without_notes(hidden_text.for_players(text), only_if_addressed=True)


def without_hidden_parts(text: str, mask: Callable[[str], str]) -> str:
    """Return a text without hidden text, footnotes, the targets of links to pages, or telling addresses."""

    def checked(found: re.Match[str]) -> str:
        from markdown_it.common.normalize_url import normalizeLinkText

        address = found["target"] or found[0]
        spelt = re.sub(r"%20|[\W_]+|(?<=[a-z])(?=[A-Z])", " ", normalizeLinkText(html.unescape(address)))
        if address.startswith(SCHEME) or all(mask(one) == one for one in (spelt, spelt.title())):
            return found[0]
        return "<>" if found["target"] else "(a link)"

    text = for_players(text)
    if "[" in text:
        text = MARKDOWN_LINK.sub(_label_if_to_a_page, links_as_words(_FOOTNOTE.sub("", text)))
    return _ADDRESS.sub(checked, text) if _MAY_HAVE_ADDRESS.search(text) else text
