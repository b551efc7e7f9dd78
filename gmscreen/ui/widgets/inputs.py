"""Boxes to type in and lists to pick from. Each has an accessible name."""

import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, TypeVar, cast

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QSignalBlocker,
    QSize,
    QStringListModel,
    Qt,
)
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStyleOptionFrame,
    QToolTip,
)

from gmrules import UserError
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.buttons import Act, icon, on_keys
from gmscreen.ui.widgets.labels import elided, tip

T = TypeVar("T")
_TYPING_PAUSE_SECONDS = 1.0
_INDENT = "\u2003"
_ARROW_ROOM = 26
_NARROWEST_CHOICE = 72


# Filled by the menus. On Linux and macOS a text box would keep some, such as Ctrl+E and Ctrl+K, for editing.
command_keys: set[str] = set()


def _is_for_window(event: QEvent, holds_typing: bool) -> bool:
    """Return whether a key belongs to the window: a command's key, or undo unless the box `holds_typing`."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    if event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo):
        return not holds_typing
    return QKeySequence(event.keyCombination()).toString() in command_keys


def starts_a_die(letter: str) -> bool:
    """Return whether a key may start what a player calls out, such as "7" or "=17"."""
    return letter.isdecimal() or letter == "="


class LineBox(QLineEdit):
    """A box for one line of text. `stored` says that the campaign gets each key as it is typed."""

    def __init__(self, name: str, hint: str = "", enter: Act | None = None, stored: bool = False) -> None:
        super().__init__(placeholderText=hint, maxLength=1_000_000)
        self.setAccessibleName(name)
        self._stored = stored
        if enter:
            self.returnPressed.connect(enter)

    def event(self, event: QEvent) -> bool:
        if _is_for_window(event, not self._stored and self.isModified() and bool(self.text())):
            event.ignore()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_a_letter = event.text().isascii() and event.text().isalpha()
        if is_a_letter and event.modifiers() == Qt.KeyboardModifier.AltModifier:
            event.ignore()  # it was meant for a button that isn't there now
        else:
            super().keyPressEvent(event)

    def show_text(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(len(text) if self.hasFocus() else 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint a stored text that is too long with an ellipsis, until it is edited."""
        if self.hasFocus() or not self._stored:
            super().paintEvent(event)
            return
        self.initStyleOption(option := QStyleOptionFrame())
        room = self.style().subElementRect(QStyle.SubElement.SE_LineEditContents, option, self)
        room.adjust(2, 0, -2, 0)
        if (words := elided(self.fontMetrics(), self.text(), room.width())) == self.text():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            self.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelLineEdit, option, painter, self)
            painter.setPen(self.palette().text().color())
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, words)


class SearchBox(LineBox):
    """A search box that Esc or its cross empties. Qt's cross would slow launch by loading the icon theme."""

    def __init__(self, name: str, hint: str, enter: Act | None = None) -> None:
        super().__init__(name, hint, enter)
        empty = self.addAction(icon("close"), QLineEdit.ActionPosition.TrailingPosition)
        empty.setText("Clear")
        empty.setVisible(False)
        empty.triggered.connect(self.clear)
        escape = on_keys(self, "Esc", self.clear)
        escape.setEnabled(False)  # so that Esc in an empty box closes its dialog or drawer
        self.textChanged.connect(lambda text: escape.setEnabled(bool(text)))
        self.textChanged.connect(lambda text: empty.setVisible(bool(text)))


class TextBox(QPlainTextEdit):
    """A box for several lines of text.

    With `lines`, it grows to fit its text up to that many. With `enter`, Shift+Enter starts a new line.
    """

    def __init__(
        self, name: str, hint: str = "", lines: int = 0, enter: Act | None = None, stored: bool = True
    ) -> None:
        super().__init__(placeholderText=hint, tabChangesFocus=True)
        self.setAccessibleName(name)
        self._lines = lines
        self._enter = enter
        self._stored = stored
        if lines:
            self.textChanged.connect(self._fit)
            self._fit()

    def _fit(self) -> None:
        lines = min(self._lines, max(1, round(self.document().size().height())))
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 12)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._lines:
            self._fit()

    def event(self, event: QEvent) -> bool:
        if _is_for_window(event, not (self._stored or self.document().isEmpty())):
            event.ignore()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if self._enter and entered and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._enter()
        else:
            super().keyPressEvent(event)

    def show_text(self, text: str) -> None:
        if text != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(text)
            if self._lines:
                self._fit()


class NumberBox(QSpinBox):
    def __init__(self, name: str, least: int, most: int, value: int = 0, width: int = 54) -> None:
        super().__init__(minimum=least, maximum=most, value=value)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._width = width

    def sizeHint(self) -> QSize:
        return QSize(scaled(self._width), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def event(self, event: QEvent) -> bool:
        if _is_for_window(event, False):
            event.ignore()
            return False
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a sheet must not change the numbers that pass under the pointer.
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def show_value(self, value: int) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)


class _HeadedTitles(QStringListModel):
    """Titles, of which those that don't start with an indent are headings, and can't be chosen."""

    def flags(self, index: QModelIndex | QPersistentModelIndex) -> Qt.ItemFlag:
        return super().flags(index) if str(index.data()).startswith(_INDENT) else Qt.ItemFlag.NoItemFlags


class Choice(QComboBox, Generic[T]):
    """A drop-down of values, each with its title. `picked` is called only when the user picks."""

    def __init__(
        self, name: str, options: Iterable[tuple[T, str]] = (), picked: Act | None = None, letters: int = 8
    ) -> None:
        super().__init__(maxVisibleItems=18, minimumContentsLength=letters)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._options: list[tuple[T, str]] = []
        self._titles = QStringListModel(self)  # far quicker to fill than the usual model
        self.setModel(self._titles)
        self._typed, self._typed_at, self._before_typing = "", 0.0, -1
        self.offer(options)
        if picked:
            self.activated.connect(lambda _: picked())

    @property
    def value(self) -> T | None:
        """The chosen value, or None if nothing is chosen."""
        index = self.currentIndex()
        return self._options[index][0] if 0 <= index < len(self._options) else None

    @property
    def chosen(self) -> T:
        """The chosen value. Reading it raises UserError if nothing is chosen."""
        if self.currentIndex() < 0:
            raise UserError(f"{self.accessibleName()}: nothing is chosen.")
        return self._options[self.currentIndex()][0]

    def offer(self, options: Iterable[tuple[T, str]]) -> None:
        """Replace the options, keeping the current choice if it is still among them."""
        if (new := list(options)) != self._options:
            value = self.value
            self._options = new
            self._titles.setStringList([" ".join(text[:200].split()) for _, text in new])
            self.choose(value)

    def offer_groups(self, groups: Mapping[str, Sequence[tuple[T, str]]]) -> None:
        """Replace the options, listing each group under its heading."""
        value, titles, self._options = self.value, list[str](), []
        for heading, options in groups.items():
            self._options += (cast(T, None), heading), *options
            titles += heading.upper(), *(_INDENT + title for _, title in options)
        self._titles = _HeadedTitles(titles, self)
        self.setModel(self._titles)
        self.setMaxVisibleItems(len(titles))
        self.choose(value or self._options[1][0])

    def choose(self, value: T | None) -> None:
        """Choose the option with this value, or the first option if there is none."""
        self.setCurrentIndex(next((i for i, option in enumerate(self._options) if option[0] == value), 0))

    def minimumSizeHint(self) -> QSize:
        """Let a narrow dock squeeze it, as its text is elided."""
        usual = super().minimumSizeHint()
        return QSize(min(usual.width(), scaled(_NARROWEST_CHOICE)), usual.height())

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        super().initStyleOption(option)
        option.currentText = elided(
            option.fontMetrics, option.currentText.removeprefix(_INDENT), self.width() - scaled(_ARROW_ROOM)
        )

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(scaled(420), self.view().sizeHintForColumn(0) + scaled(24)))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Choose by typing, and revert if nothing matches. With Qt's own, typing Dwarf could choose Duck."""
        letter = event.text()
        if time.monotonic() - self._typed_at > _TYPING_PAUSE_SECONDS:
            self._typed, self._before_typing = "", self.currentIndex()
        if self.isEditable() or not letter.isprintable() or not (self._typed + letter).strip() or not letter:
            super().keyPressEvent(event)
            return
        if starts_a_die(letter) and self.findText(self._typed + letter, Qt.MatchFlag.MatchStartsWith) < 0:
            event.ignore()  # it may be a die, which the form takes
            return
        self._typed, self._typed_at = self._typed + letter, time.monotonic()
        found = self.findText(self._typed, Qt.MatchFlag.MatchStartsWith)
        if found < 0:
            QToolTip.showText(
                self.mapToGlobal(self.rect().bottomLeft()), tip(f"Nothing starts with “{self._typed}”.")
            )
        if (index := found if found >= 0 else self._before_typing) != self.currentIndex():
            self.setCurrentIndex(index)
            self.activated.emit(index)


def named(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]
