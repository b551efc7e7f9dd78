"""Menus and the toolbar, made from the list of commands."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QToolBar, QToolButton

from gmrules.text import joined
from gmscreen.ui.base.command import Command
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.shell.file_commands import FileCommands
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.buttons import filled_menu, icon, key_words, no_mnemonic
from gmscreen.ui.widgets.inputs import command_keys
from gmscreen.ui.widgets.labels import tip

_MENU_TITLES = {
    "File": "&File",
    "Edit": "&Edit",
    "Play": "&Play",
    "Book": "&Book",
    "Fight": "Fi&ght",
    "Players": "P&layers",
    "View": "&View",
    "Help": "&Help",
}
_NAMING_MS = 300
# These must work from the player window too.
_EVERYWHERE = ("blank", "players")


class Menus:
    """The menus and toolbar, with a QAction for each command, by the command's name."""

    def __init__(self, window: QMainWindow, desk: Desk, commands: list[Command], files: FileCommands) -> None:
        self._window = window
        self._desk = desk
        order = list(_MENU_TITLES)
        self.commands = sorted(commands, key=lambda one: (order.index(one.menu.partition("/")[0]), one.place))
        self.actions = desk.actions = {command.name: self._action(command) for command in self.commands}
        self._menus = {name: window.menuBar().addMenu(title) for name, title in _MENU_TITLES.items()}
        groups = dict.fromkeys(self._menus, 0)
        for command in self.commands:
            top, _, inner = command.menu.partition("/")
            if groups[top] != command.place // 10:
                groups[top] = command.place // 10
                self._menus[top].addSeparator()
            if inner and command.menu not in self._menus:
                self._menus[command.menu] = self._menus[top].addMenu(inner)
            self._menus[command.menu].addAction(self.actions[command.name])
            if command.name == "open":
                self._add_list(self._menus[top], "Open recent", files.list_recent)
            elif command.name == "back-up":
                self._add_list(self._menus[top], "Restore a backup", files.list_backups)
        self._add_toolbar()
        # A new name has the whole menu bar laid out again, so it waits until a key has been painted.
        self._naming_soon = QTimer(window, singleShot=True, interval=_NAMING_MS)
        self._naming_soon.timeout.connect(self._name_the_steps)
        self._menus["Edit"].aboutToShow.connect(self._name_the_steps)

    def _action(self, command: Command) -> QAction:
        action = QAction(command.title, self._window, checkable=bool(command.ticked))
        if command.icon:
            action.setIcon(icon(command.icon))
            action.setIconVisibleInMenu(False)
        keys = command.keys
        action.setShortcuts(
            [QKeySequence(key) for key in keys.split("; ") if key]
            if isinstance(keys, str)
            else QKeySequence.keyBindings(keys)
        )
        command_keys.update(key.toString() for key in action.shortcuts())
        if command.name in _EVERYWHERE:
            action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        action.setToolTip(f"{command.title} ({key_words(action)})" if keys else command.title)
        if command.name in _EVERYWHERE:  # Blank has a button only while there is something to blank
            action.toggled.connect(lambda _: self.fit_toolbar())
        action.triggered.connect(partial(self._run, command))
        return action

    def _run(self, command: Command, *_: object) -> None:
        self._desk.run(command.run)
        if self._desk.is_open:
            self.update()

    def copy_into(self, name: str, menu: QMenu) -> None:
        """Add the items of a menu such as "File/New" to another menu."""
        menu.addActions(self._menus[name].actions())

    def _add_list(self, menu: QMenu, title: str, fill: Callable[[QMenu], object]) -> None:
        inner = filled_menu(menu, fill)
        inner.setTitle(title)
        menu.addMenu(inner)

    def _add_toolbar(self) -> None:
        toolbar = QToolBar("Toolbar", movable=False)
        toolbar.setObjectName("toolbar")
        self._toolbar = toolbar
        self._layouts = QAction(
            icon("layout"), "Layout", self._window, toolTip="Arrange the window for a job"
        )
        self._layouts.setMenu(menu := QMenu(self._window))
        menu.addActions([action for name, action in self.actions.items() if name.startswith("layout-")])
        if self._window.menuBar().isNativeMenuBar():
            self._window.addToolBar(toolbar)
        else:  # beside the menus, it costs a small screen no height
            self._window.menuBar().setCornerWidget(toolbar)

    def fit_toolbar(self) -> None:
        """Show only the toolbar buttons that fit, so a narrow window or large zoom never crowds the menus."""
        bar, toolbar = self._window.menuBar(), self._toolbar
        width = bar.fontMetrics().horizontalAdvance
        menus = 0 if bar.isNativeMenuBar() else sum(width(title) + 18 for title in _MENU_TITLES.values())
        wanted = [self.actions[command.name] for command in self.commands if command.icon]
        if not (self.actions["players"].isChecked() or self.actions["blank"].isChecked()):
            wanted.remove(self.actions["blank"])
        fitting = [*wanted, self._layouts][: max(0, self._window.width() - menus) // (scaled(18) + 26)]
        toolbar.setIconSize(QSize(scaled(18), scaled(18)))
        if fitting != toolbar.actions():
            toolbar.clear()
            toolbar.addActions(fitting)
            if isinstance(chooser := toolbar.widgetForAction(self._layouts), QToolButton):
                chooser.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        if not bar.isNativeMenuBar():
            bar.setCornerWidget(toolbar)  # the only way to have it measure its corner again

    def update(self) -> None:
        for command in self.commands:
            if command.enabled:
                self.actions[command.name].setEnabled(bool(command.enabled(self._desk)))
            if command.ticked:
                self.actions[command.name].setChecked(bool(command.ticked(self._desk)))
        self._naming_soon.start()

    def _name_the_steps(self) -> None:
        for name, label in (("undo", self._desk.undo_label), ("redo", self._desk.redo_label)):
            title = joined(": ", name.capitalize(), label)
            self.actions[name].setText(no_mnemonic(title))
            self.actions[name].setToolTip(tip(title))
