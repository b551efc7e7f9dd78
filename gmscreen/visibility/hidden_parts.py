"""Taking out of a text the parts that don't show but could tell: comments, links' targets and addresses."""

import html
import re
from collections.abc import Callable

from gmscreen.model.book.wikilinks import links_as_words
from gmscreen.storage.pictures import SCHEME

_COMMENT = re.compile(r"%%.*?%%", re.DOTALL)
# What follows a link's "](", or the "]:" that defines one; or a web or mail address that stands alone.
_ADDRESS = re.compile(
    r"(?:(?<=\]\()|(?<=\]:)(?=\s{0,9}\S{0,200}[/.]\w))\s{0,9}(?P<target><[^<>\n]*>|(?:[^\s()]|\([^\s()]*\))+)"
    r"|<?\b(?:https?://|mailto:|www\.)[^\s<>]+>?"
)
_MAY_HAVE_ADDRESS = re.compile(r"\][(:]|://|mailto:|www\.")


def without_hidden_parts(text: str, mask: Callable[[str], str]) -> str:
    """Return a text without comments, with each [[link]] as its words, and no address that names."""

    def checked(found: re.Match[str]) -> str:
        from markdown_it.common.normalize_url import normalizeLinkText

        address = found["target"] or found[0]
        spelt = re.sub(r"%20|[\W_]+|(?<=[a-z])(?=[A-Z])", " ", normalizeLinkText(html.unescape(address)))
        if address.startswith(SCHEME) or all(mask(one) == one for one in (spelt, spelt.title())):
            return found[0]
        return "<>" if found["target"] else "(a link)"

    text = links_as_words(_COMMENT.sub("", text))
    return _ADDRESS.sub(checked, text) if _MAY_HAVE_ADDRESS.search(text) else text
