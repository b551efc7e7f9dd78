"""An HTML mail as plain text, with ">" before what it quotes."""

import re
from html.parser import HTMLParser

_UNSEEN = ("script", "style", "title", "template", "xml")
_PARAGRAPHS = ("p", "h1", "h2", "h3", "h4", "ul", "ol", "table", "pre", "hr")
_LINES = ("div", "tr", "li", "blockquote", *_PARAGRAPHS)
_DEEPEST_QUOTE = 5


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._words: list[str] = []
        self._quotes = self._preformatted = 0
        self._unseen = ""

    def end_line(self, even_if_empty: bool = False) -> None:
        line, self._words = " ".join("".join(self._words).split()), []
        if line or even_if_empty:
            self.lines.append(f"{'> ' * min(self._quotes, _DEEPEST_QUOTE)}{line}".strip())

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNSEEN:
            self._unseen = self._unseen or tag
        elif tag == "br" or tag in _LINES:
            self.end_line(even_if_empty=tag == "br")
        self._quotes += tag == "blockquote"
        self._preformatted += tag == "pre"
        self._words.append({"li": "- ", "td": " ", "th": " "}.get(tag, ""))
        if tag == "div" and "signature" in f"{dict(attrs).get('class')} {dict(attrs).get('id')}".lower():
            self.lines.append("--")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._unseen:
            self._unseen = ""
        if tag in _LINES:
            self.end_line()
        if tag in _PARAGRAPHS:
            self.end_line(even_if_empty=True)
        self._quotes = max(0, self._quotes - (tag == "blockquote"))
        self._preformatted = max(0, self._preformatted - (tag == "pre"))

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        first, *others = data.split("\n") if self._preformatted else [data]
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
