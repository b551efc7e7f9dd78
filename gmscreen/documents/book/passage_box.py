"""A passage as one box with just the words that players get, and the words that it keeps back."""

import re
from collections.abc import Callable, Iterator

from gmrules import hidden_text
from gmrules.markdown.parser import parsed
from gmrules.markdown.plain import BOLD, ITALIC
from gmrules.markdown.wikilinks import WIKILINK, Wikilink, links_as_words
from gmscreen.documents.blocks import Run
from gmscreen.model.book.passages import Passage


def given_runs(passage: Passage, live: Callable[[Wikilink | str, Run], Iterator[Run]]) -> Iterator[Run]:
    """Yield the very words of a passage. `live` makes the runs of a link, or of some text, in a style."""
    look = Run("")
    for piece in re.split(f"([{BOLD}{ITALIC}])", passage.stressed):
        look = look._replace(bold=look.bold != (piece == BOLD), italic=look.italic != (piece == ITALIC))
        if piece in (BOLD, ITALIC):
            continue
        done = 0
        for found in WIKILINK.finditer(piece):
            yield from live(piece[done : found.start()], look)
            link = Wikilink.of(found)
            yield from live(link._replace(label=link.words), look)
            done = found.end()
        yield from live(piece[done:], look)


def words_kept_back(markdown: str) -> Iterator[str]:
    """Yield the hidden, struck-out and footnoted words of a passage's Markdown, each with its marks."""
    yield from (markdown[span.start : span.stop] for span in hidden_text.spans(markdown))
    is_struck = False
    for token in (child for block in parsed(markdown, inside=True) for child in block.children or ()):
        is_struck = token.nesting > 0 if token.tag == "s" else is_struck
        if is_struck and token.content:
            yield f"~~{token.content}~~"
        elif token.type == "footnote_ref":
            yield f"^[{links_as_words(token.meta['note']) or token.meta.get('label', '')}]"
