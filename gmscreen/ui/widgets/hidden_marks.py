"""Showing, in a box of text, which parts are hidden from players."""

from typing import Any, cast

from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from gmrules import hidden_text
from gmrules.text import utf16_length
from gmscreen.ui import theme

_MOST_MARKED = 2_000


def _look_of(span: hidden_text.Span) -> QTextCharFormat:
    colours, look = theme.current.colours, QTextCharFormat()
    look.setBackground(QColor(colours.muted if span.is_blacked_out else colours.raised))
    look.setForeground(QColor(colours.base if span.is_blacked_out else colours.muted))
    if span.is_doubtful:
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(QColor(colours.fault))
    return look


def highlight(cursor: QTextCursor, look: QTextCharFormat) -> QTextEdit.ExtraSelection:
    selection: Any = QTextEdit.ExtraSelection()
    selection.cursor, selection.format = cursor, look
    return cast(QTextEdit.ExtraSelection, selection)


def shade_hidden_text(box: QPlainTextEdit) -> None:
    """Keep a box's hidden text shaded as it is typed, with a wavy line under what is in doubt."""

    def shade() -> None:
        text, shaded = box.toPlainText(), []
        done = position = 0  # in the text, and as Qt counts
        for span in hidden_text.spans(text)[:_MOST_MARKED]:
            cursor = QTextCursor(box.document())
            cursor.setPosition(position := position + utf16_length(text[done : span.start]))
            position, done = position + utf16_length(text[span.start : span.stop]), span.stop
            cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
            shaded.append(highlight(cursor, _look_of(span)))
        if shaded or box.extraSelections():
            box.setExtraSelections(shaded)

    box.document().contentsChanged.connect(shade)


def selection_for_players(box: QPlainTextEdit | QTextEdit) -> str:
    """Return a box's selected words without what is hidden, even by marks outside the selection."""
    cursor, text = box.textCursor(), box.toPlainText()
    units = text.encode("utf-16-le", "replace")
    start, stop = (
        len(units[: 2 * place].decode("utf-16-le", "replace"))
        for place in (cursor.selectionStart(), cursor.selectionEnd())
    )
    return hidden_text.part_for_players(text, start, stop).replace("\ufffc", "").strip()
