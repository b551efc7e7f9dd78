"""Ctrl+K: find any command, character, rule, table or handout, or roll what is typed."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPoint, Qt

from gmrules.dice import NotationError, in_words
from gmrules.matching import fold
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.shell.menus import key_words
from gmscreen.ui.widgets.buttons import Act, on_keys
from gmscreen.ui.widgets.grids import Grid
from gmscreen.ui.widgets.inputs import LineBox

if TYPE_CHECKING:
    from gmscreen.ui.shell.window import Window

_SHOWN = 40


class Finding(NamedTuple):
    title: str
    kind: str
    act: Act
    also: str = ""


def _everything(window: "Window") -> Iterator[Finding]:
    campaign = window.campaign
    for command in window.menus.commands:
        if (action := window.menus.actions[command.name]).isEnabled() and command.name != "palette":
            yield Finding(command.title, key_words(action) or "Command", action.trigger, command.menu)
    for character in campaign.roster():
        yield Finding(
            character.name, "Character", partial(window.bring, "npcs", character.id), character.sheet.alias
        )
    for stored in campaign.tables:
        yield Finding(stored.table.name, "Roll on table", partial(window.bring, "tables", stored.id))
    for handout in campaign.handouts:
        yield Finding(handout.title, "Handout", partial(window.bring, "handouts", handout.id))
    for saved in campaign.saved_rolls:
        yield Finding(saved.expression, "Saved roll", partial(window.bring, "dice", saved.expression))
    for topic in campaign.game.wording.reference():
        yield Finding(topic.title, "Rule", partial(window.bring, "reference", topic.title), topic.text)


class Palette(Dialog):
    def __init__(self, window: "Window") -> None:
        super().__init__(window, "Find anything", 560, 380)
        self.setWindowFlags(Qt.WindowType.Popup)
        self._window = window
        self._all = [
            (one, one.title.casefold(), f"{one.title} {one.kind} {one.also}".casefold())
            for one in _everything(window)
        ]
        self.query = LineBox(
            "Find anything",
            "A command, character, rule, table or handout; or a roll such as 3d6+1",
            self._choose,
        )
        self.results = Grid("Matches", {"Match": 0, "Kind": 110}, "Nothing matches.")
        self.results.horizontalHeader().hide()
        self.results.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.results.clicked.connect(self._choose)
        self.query.textChanged.connect(self._search)
        on_keys(self.query, "Down", partial(self._step, 1))
        on_keys(self.query, "Up", partial(self._step, -1))
        self.lay_out(self.query, self.results)
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, 60)))
        self.query.setFocus()
        self._search()

    def _search(self) -> None:
        text = self.query.text()
        wanted = fold(text)
        words = wanted.split()
        ranked = [
            ((title != wanted, not title.startswith(wanted), not all(word in title for word in words)), index)
            for index, (_, title, haystack) in enumerate(self._all)
            if all(word in haystack for word in words)
        ]
        self.found = [self._all[index][0] for _, index in sorted(ranked)[:_SHOWN]]
        try:
            if not wanted.isdecimal():
                self.found.insert(
                    0,
                    Finding(
                        f"Roll {text}: {in_words(text)}", "Roll", partial(self._window.bring, "dice", text)
                    ),
                )
        except NotationError:
            pass
        self.results.fill([(one.title, one.kind) for one in self.found])
        self.results.selectRow(0)

    def _step(self, by: int) -> None:
        if self.found:
            self.results.selectRow((self.results.currentRow() + by) % len(self.found))

    def _choose(self) -> None:
        if self.found:
            chosen = self.found[max(0, self.results.currentRow())]
            self.close()
            chosen.act()
