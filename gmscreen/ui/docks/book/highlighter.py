"""Colour for Markdown as it is typed. It only hints: the parser decides what the text means."""

import re

from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat

from gmrules.markdown.callouts import CALLOUT, kind_of_callout
from gmrules.markdown.gm_notes import split_at_note
from gmrules.markdown.wikilinks import WIKILINK
from gmrules.text import utf16_length
from gmscreen.model.book.passages import CLUE, READ
from gmscreen.ui import theme

_HEADING = re.compile(r"^#{1,6} .*")
_STRONG = re.compile(r"\*\*[^*]{1,500}\*\*|^> ?\[![\w-]{1,40}\].*")
_EMPHASIS = re.compile(r"(?<!\*)\*[^*\s][^*]{0,500}\*(?!\*)")
# What one line hands on to the next.
_PLAIN, _FOR_PLAYERS, _ASIDE_IN_PASSAGE = 0, 1, 2
_IN_FENCE = 3


def _part(line: str, before: int) -> int:
    if callout := CALLOUT.match(line):
        return _FOR_PLAYERS if kind_of_callout(callout) in (READ, CLUE) else _PLAIN
    if before == _PLAIN or not line.startswith(">"):
        return _PLAIN
    inner = line[1:].strip()
    if split_at_note(inner)[1]:
        return _PLAIN
    return (
        _ASIDE_IN_PASSAGE if CALLOUT.match(inner) or (inner and before == _ASIDE_IN_PASSAGE) else _FOR_PLAYERS
    )


class Highlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        colours = theme.current.colours
        base = QTextCharFormat()
        before = max(0, self.previousBlockState())
        is_fence = text.startswith("```")
        if is_fence or before == _IN_FENCE:
            self.setCurrentBlockState(_PLAIN if is_fence and before == _IN_FENCE else _IN_FENCE)
            return
        self.setCurrentBlockState(part := _part(text, before))
        if part == _FOR_PLAYERS:
            base.setBackground(QColor(colours.tint))
            self.setFormat(0, utf16_length(text), base)
        for pattern in (_STRONG, _EMPHASIS, _HEADING, WIKILINK):
            look = QTextCharFormat(base)
            look.setFontItalic(pattern is _EMPHASIS)
            if pattern in (_STRONG, _HEADING):
                look.setFontWeight(QFont.Weight.Bold)
            if pattern in (_HEADING, WIKILINK):
                look.setForeground(QColor(colours.accent))
            for found in pattern.finditer(text[:5_000]):
                self.setFormat(utf16_length(text[: found.start()]), utf16_length(found[0]), look)
