"""Controls that always have an accessible name, and that never read users' text as markup."""

import html
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from gmscreen.ui.theme import scaled

Act = Callable[[], object]
# A part of a row or column; a number is empty space that stretches, and a pair is a part with its stretch.
Part = QWidget | QLayout | int | tuple[QWidget | QLayout, int]


def tip(text: str) -> str:
    return f"<p style='white-space:pre-wrap'>{html.escape(text[:2000])}</p>" if text else ""


def no_mnemonic(text: str, most: int = 70) -> str:
    """For menus and buttons, where & would vanish and a tab would start a shortcut."""
    flat = " ".join(text.split())
    return (flat if len(flat) <= most else flat[: most - 1] + "…").replace("&", "&&")


def set_look(widget: QWidget, look: str) -> None:
    if widget.property("look") != look:
        widget.setProperty("look", look)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)


class Label(QLabel):
    def __init__(self, text: str = "", look: str = "", wrap: bool = False) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
        self.setProperty("look", look)
        if wrap:  # so that one long word can't force the dock wider
            policy = self.sizePolicy()
            policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
            self.setSizePolicy(policy)


class ShortLabel(Label):
    """One line, ending in … where there isn't room. Changing its text never moves anything else."""

    def __init__(self, look: str = "") -> None:
        super().__init__(look=look)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(
            " ".join(self.text().split()), Qt.TextElideMode.ElideRight, self.width()
        )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


class Notice(Label):
    """A line that appears, in place, only when there is something to say."""

    def __init__(self) -> None:
        super().__init__(look="fault", wrap=True)
        self.hide()

    def say(self, text: str = "", fault: bool = True) -> None:
        self.setText("⚠ " * bool(fault and text) + text)
        set_look(self, "fault" if fault else "muted")
        self.setVisible(bool(text))


class Banner(QFrame):
    """For trouble that concerns the whole window."""

    shown = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "banner")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._act: Act = self.hide
        self.message = Label(wrap=True)
        self.remedy = button("Remedy", lambda: self._act(), "primary")
        self.setLayout(
            row((self.message, 1), self.remedy, button("Dismiss", lambda: self.shown.emit(False)), margin=6)
        )

    def say(self, text: str, remedy: tuple[str, Act] | None = None) -> None:
        self.message.setText(f"⚠ {text}")
        self.remedy.setVisible(remedy is not None)
        if remedy:
            self.remedy.setText(no_mnemonic(remedy[0]))
            self.remedy.setAccessibleName(remedy[0])
            self._act = remedy[1]
        self.shown.emit(True)


def _is_undo(event: QEvent) -> bool:
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)


class LineBox(QLineEdit):
    """Undo goes to the campaign, unless this holds typing that the campaign knows nothing of."""

    def __init__(self, name: str, hint: str = "", enter: Act | None = None, stored: bool = False) -> None:
        super().__init__(placeholderText=hint, maxLength=1_000_000)
        self.setAccessibleName(name)
        self._stored = stored
        if enter:
            self.returnPressed.connect(enter)

    def event(self, event: QEvent) -> bool:
        if _is_undo(event) and (self._stored or not (self.text() and self.isModified())):
            event.ignore()
            return False
        return super().event(event)

    def show_text(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(len(text) * self.hasFocus())


class TextBox(QPlainTextEdit):
    """With `lines`, it grows to fit its text up to that many. With `enter`, Shift+Enter starts a new line."""

    def __init__(
        self, name: str, hint: str = "", lines: int = 0, enter: Act | None = None, stored: bool = True
    ) -> None:
        super().__init__(placeholderText=hint, tabChangesFocus=True)
        self.setAccessibleName(name)
        self._lines, self._enter, self._stored = lines, enter, stored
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
        if _is_undo(event) and (self._stored or self.document().isEmpty()):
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
        if _is_undo(event):
            event.ignore()
            return False
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a sheet must not change the numbers that pass under the pointer.
        super().wheelEvent(event) if self.hasFocus() else event.ignore()

    def show_value(self, value: int) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)


class Choice(QComboBox):
    """`picked` is called only when the user picks."""

    def __init__(
        self, name: str, options: Iterable[tuple[Any, str]] = (), picked: Act | None = None, letters: int = 8
    ) -> None:
        super().__init__(maxVisibleItems=18, minimumContentsLength=letters)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._options: list[tuple[Any, str]] = []
        self.offer(options)
        if picked:
            self.activated.connect(lambda _: picked())

    @property
    def value(self) -> Any:
        return (
            self._options[self.currentIndex()][0] if 0 <= self.currentIndex() < len(self._options) else None
        )

    def offer(self, options: Iterable[tuple[Any, str]]) -> None:
        """Keeps the current choice if it is still on offer."""
        if (new := list(options)) != self._options:
            value, self._options = self.value, new
            self.clear()
            self.addItems([" ".join(text[:200].split()) for _, text in new])
            self.choose(value)

    def choose(self, value: Any) -> None:
        self.setCurrentIndex(next((i for i, option in enumerate(self._options) if option[0] == value), 0))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(scaled(420), self.view().sizeHintForColumn(0) + scaled(24)))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        super().wheelEvent(event) if self.hasFocus() else event.ignore()


def named(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


def button(text: str, act: Act | None = None, look: str = "", name: str = "") -> QPushButton:
    made = QPushButton(text, autoDefault=True)
    made.setProperty("look", look)
    made.setAccessibleName(name or text.rstrip("…"))
    made.setToolTip(tip(name))
    if act:
        made.clicked.connect(lambda: act())
    return made


def check(text: str, toggled: Callable[[bool], object] | None = None) -> QCheckBox:
    made = QCheckBox(text)
    made.setAccessibleName(text)
    if toggled:
        made.clicked.connect(lambda: toggled(made.isChecked()))
    return made


def add_item(menu: QMenu, text: str, act: Act, ticked: bool | None = None, keys: str = "") -> QAction:
    action = menu.addAction(no_mnemonic(text) + f"\t{keys}" * bool(keys))
    action.setCheckable(ticked is not None)
    action.setChecked(bool(ticked))
    action.triggered.connect(lambda: act())
    return action


def filled_menu(parent: QWidget, fill: Callable[[QMenu], object]) -> QMenu:
    """A menu that is made afresh each time it opens."""
    menu = QMenu(parent)

    def refill() -> None:
        menu.clear()
        for inner in menu.findChildren(QMenu):
            inner.deleteLater()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu


def menu_button(text: str, fill: Callable[[QMenu], object], name: str = "") -> QPushButton:
    made = button(text, look="menu", name=name)
    made.setMenu(filled_menu(made, fill))
    return made


def context_menu(widget: QWidget, fill: Callable[[QMenu], object]) -> QMenu:
    menu = filled_menu(widget, fill)
    origin = widget.viewport() if hasattr(widget, "viewport") else widget
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    widget.customContextMenuRequested.connect(lambda at: menu.popup(origin.mapToGlobal(at)))
    return menu


def on_keys(widget: QWidget, keys: str, act: Act) -> None:
    """Keys, parted by spaces, that work while `widget` has the focus."""
    action = QAction(widget, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
    action.setShortcuts([QKeySequence(key) for key in keys.split()])
    action.triggered.connect(lambda: act())
    widget.addAction(action)


def _fill(layout: QBoxLayout, parts: Sequence[Part], margin: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(4)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if isinstance(item, int):
            layout.addStretch(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def row(*parts: Part, margin: int = 0) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts, margin)


def column(*parts: Part, margin: int = 0) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, margin)


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setVerticalSpacing(4)
    for title, field in rows:
        layout.addRow(Label(title), field)
    return layout


def boxed(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(inner: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(inner)
    return area
