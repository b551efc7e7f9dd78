"""An HTML mail as plain text, with ">" before what it quotes."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser

from gmscreen.transfer.mail.stock_phrases import SIGNATURE_MARK, WROTE

_UNSEEN = ("script", "style", "title", "template", "xml")
_PARAGRAPHS = ("p", "h1", "h2", "h3", "h4", "ul", "ol", "table", "pre", "hr")
_LINES = ("div", "tr", "li", "blockquote", *_PARAGRAPHS)
_EMPTY = ("br", "hr", "img", "meta", "link", "input", "wbr")
_DEEPEST = 5
_OUTLOOKS_FACES = str.maketrans("JKL", "🙂😐🙁")  # letters in the Wingdings font
_STRIKES = re.compile(r"(?i)<(s|strike|del)[ >]|line-through")


@dataclass
class _Open:
    """An element that has begun and not ended."""

    tag: str
    is_quote: bool = False
    closing: str = ""  # what its text is followed by
    is_symbols: bool = False
    number: int = 0  # of a numbered list's next item


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._words: list[str] = []
        self._open: list[_Open] = []

    def _inside(self, *tags: str) -> bool:
        return any(element.tag in tags for element in self._open)

    def end_line(self, even_if_empty: bool = False) -> None:
        line, self._words = " ".join("".join(self._words).split()), []
        if line or even_if_empty:
            quotes = min(sum(element.is_quote for element in self._open), _DEEPEST)
            self.lines.append(f"{'> ' * quotes}{line}".strip())

    def _quotes_a_mail(self, attributes: str) -> bool:
        """Tell a quoted mail from text that the writer indented, for which editors use the same element."""
        above = next((line for line in reversed(self.lines) if line), "")
        return bool(re.search("cite|quote|border-left", attributes) or WROTE.search(above[-400:]))

    def _bullet(self) -> str:
        own = next((element for element in reversed(self._open) if element.tag in ("ol", "ul")), None)
        if own is None or own.tag == "ul":
            return "- "
        own.number += 1
        return f"{own.number - 1}. "

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br" or tag in _LINES:
            self.end_line(even_if_empty=tag == "br")
        values = {name: value or "" for name, value in attrs}
        marks = " ".join(values.get(name, "") for name in ("class", "id", "type", "style")).lower()
        element = _Open(tag, is_quote=tag == "blockquote" and self._quotes_a_mail(marks))
        self._words.append(self._bullet() if tag == "li" else " " if tag in ("td", "th") else "")
        element.is_symbols = "wingdings" in marks
        if tag == "ol":
            element.number = int(start[:6]) if (start := values.get("start", "")).isdecimal() else 1
        elif tag == "div" and "signature" in marks:
            self.lines.append(SIGNATURE_MARK)
        elif _STRIKES.search(f"<{tag}>{marks}"):
            self._words.append("~~")
            element.closing = "~~"
        if tag not in _EMPTY and len(self._open) < 200:
            self._open.append(element)

    def handle_endtag(self, tag: str) -> None:
        while self._inside(tag):
            self._words.append(self._open[-1].closing)
            if self._open[-1].tag in _LINES:
                self.end_line()
            if self._open.pop().tag == tag:
                break
        if tag in _PARAGRAPHS:
            self.end_line(even_if_empty=True)

    def handle_data(self, data: str) -> None:
        if self._inside(*_UNSEEN):
            return
        if self._open and self._open[-1].is_symbols:
            data = data.translate(_OUTLOOKS_FACES)
        first, *others = data.split("\n") if self._inside("pre") else [data]
        self._words.append(first)
        for line in others:
            self.end_line(even_if_empty=True)
            self._words.append(line)


def text_of(html: str) -> str:
    reader = _Reader()
    # Word's conditional sections, which are not HTML, and on which the parser may give up.
    reader.feed(re.sub(r"<!\[[^\]<>]{0,200}\]?>?", "", html))
    reader.close()
    reader.end_line()
    return re.sub(r"\n{3,}", "\n\n", "\n".join(reader.lines)).strip()
