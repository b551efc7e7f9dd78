"""Colour for Markdown as it is typed. It only hints: the parser decides what the text means."""

import re

from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat

from gmscreen.model.book.wikilinks import WIKILINK
from gmscreen.ui import theme

_HEADING = re.compile(r"^#{1,6} .*")
_STRONG = re.compile(r"\*\*[^*]{1,500}\*\*|^> ?\[![\w-]{1,40}\].*")
_EMPHASIS = re.compile(r"(?<!\*)\*[^*\s][^*]{0,500}\*(?!\*)")
_COMMENT = re.compile(r"%%.*?(?:%%|$)")
_CALLOUT = re.compile(r"> ?\[!([\w-]{1,40})\]")
_PLAIN, _FOR_PLAYERS = 0, 1


class Highlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        colours = theme.current.colours
        base = QTextCharFormat()
        if callout := _CALLOUT.match(text):
            for_players = callout[1].lower() in ("read", "clue")
        else:
            for_players = text.startswith(">") and self.previousBlockState() == _FOR_PLAYERS
        self.setCurrentBlockState(_FOR_PLAYERS if for_players else _PLAIN)
        if for_players:
            base.setBackground(QColor(colours.tint))
            self.setFormat(0, _length(text), base)
        inks = {_HEADING: colours.accent, WIKILINK: colours.accent, _COMMENT: colours.muted}
        for pattern in (_STRONG, _EMPHASIS, _HEADING, WIKILINK, _COMMENT):
            look = QTextCharFormat(base)
            look.setFontItalic(pattern in (_EMPHASIS, _COMMENT))
            if pattern in (_STRONG, _HEADING):
                look.setFontWeight(QFont.Weight.Bold)
            if pattern in inks:
                look.setForeground(QColor(inks[pattern]))
            for found in pattern.finditer(text[:5_000]):
                self.setFormat(_length(text[: found.start()]), _length(found[0]), look)


def _length(text: str) -> int:
    """Qt counts in UTF-16, where an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2
