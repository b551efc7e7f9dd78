"""Ctrl+K: find any command or rule, or any words in the campaign; or roll what is typed."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from heapq import nsmallest
from itertools import chain, islice
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

from gmrules.dice import NotationError, in_words
from gmrules.ids import CharacterId
from gmrules.matching import searchable
from gmscreen.actions.book import finding
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.base.following import follow
from gmscreen.ui.base.read_ahead import ReadAhead
from gmscreen.ui.base.requests import (
    AskForNpc,
    DockKey,
    PanelRequest,
    RollDice,
    RollOnTable,
    ShowCharacter,
    ShowEntry,
    ShowHandout,
    ShowPage,
    ShowRule,
    ShowTurn,
)
from gmscreen.ui.shell.menus import Menus
from gmscreen.ui.widgets.buttons import Act, key_words, on_keys
from gmscreen.ui.widgets.grids import Grid
from gmscreen.ui.widgets.inputs import LineBox

_SHOWN = 40


class PaletteItem(NamedTuple):
    """One thing that the palette can find."""

    title: str
    kind: str
    act: Act
    also: str = ""  # other words that find it
    context: str = ""  # the text in which it was found


class _Listed(NamedTuple):
    item: PaletteItem
    title: str  # folded, as is the next
    everything: str


def _folded_title(item: PaletteItem) -> str:
    return searchable(item.title.removesuffix("…"))


def _listed(item: PaletteItem) -> _Listed:
    return _Listed(item, _folded_title(item), searchable(f"{item.title} {item.kind} {item.also}"))


def _has_the_word(title: str, word: str) -> bool:
    """Return whether a title has a whole word, as "Everyone rests" has "rest" and "Restore" doesn't."""
    return not {word, f"{word}s"}.isdisjoint(title.split()) or title.startswith(f"{word} ")


def _everything(desk: Desk, menus: Menus) -> Iterator[PaletteItem]:
    def asking(request: PanelRequest) -> Act:
        return partial(desk.request_panel, request)

    campaign = desk.campaign
    for command in sorted(menus.commands, key=lambda one: one.menu.startswith("File")):  # play comes first
        action = menus.actions[command.name]
        if action.isEnabled() and command.name != "palette":
            yield PaletteItem(
                command.title,
                key_words(action) or "Command",
                action.trigger,
                also=f"{command.menu} {command.also}",
            )
    for character in campaign.characters.in_play():
        yield PaletteItem(
            character.name, "Character", asking(ShowCharacter(character.id)), also=character.sheet.alias
        )
    for template in campaign.templates:
        yield PaletteItem(template.sheet.name, "Template", asking(AskForNpc(template.sheet.name)))
    for stored in campaign.tables:
        yield PaletteItem(stored.table.name, "Roll on table", asking(RollOnTable(stored.id)))
    for handout in campaign.handouts:
        yield PaletteItem(handout.title, "Handout", asking(ShowHandout(handout.id)))
    for saved in campaign.saved_rolls:
        yield PaletteItem(saved.expression, "Saved roll", asking(RollDice(saved.expression)))
    for topic in campaign.game.wording.reference():
        yield PaletteItem(topic.title, "Rule", asking(ShowRule(topic.title)), also=topic.text)


def _going_to(desk: Desk, hit: finding.Hit, words: str) -> Act:
    if hit.entry:
        return partial(desk.request_panel, ShowEntry(hit.entry))
    if hit.post:
        return partial(desk.request_panel, ShowTurn(*hit.post, letter=hit.kind == "letter"))
    if hit.target is None:
        return partial(desk.request_panel, DockKey.TURNS)
    if hit.kind == "sheet":
        return partial(desk.request_panel, ShowCharacter(CharacterId(hit.target.id)))
    if hit.target.kind in ("page", "character"):
        return partial(
            desk.request_panel,
            ShowPage(hit.target, words if searchable(words) not in searchable(hit.title) else ""),
        )
    return partial(follow, desk, hit.target)


class Palette(Dialog):
    def __init__(self, desk: Desk, menus: Menus, window: QWidget) -> None:
        super().__init__(window, "Find anything", width=820, height=420)
        self.setWindowFlags(Qt.WindowType.Popup)
        self._desk = desk
        # Thousands of characters are slow to list, so most wait for a pause, or for the first word.
        self._unlisted = map(_listed, _everything(desk, menus))
        self._all = list(islice(self._unlisted, _SHOWN))
        self.query = LineBox(
            "Find anything",
            "A command, a rule, or any words in the book, the sheets or the log; or a roll such as 3d6+1",
            enter=self._choose,
        )
        self.results = Grid("Matches", {"Match": 400, "Kind": 100, "Context": 0}, "Nothing matches.")
        self.results.horizontalHeader().hide()
        self.results.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.results.clicked.connect(self._choose)
        self.query.textChanged.connect(self._search)
        on_keys(self.query, "Down", partial(self._step, 1))
        on_keys(self.query, "Up", partial(self._step, -1))
        self.lay_out(self.query, self.results)
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, 60)))
        self.query.setFocus()
        steps = chain(
            map(self._all.append, self._unlisted), finding.reading_ahead(desk.campaign, desk.memory)
        )
        self.reading = ReadAhead(desk, steps, self._search_again, self)
        self.found: list[PaletteItem] = []
        self._search()

    def _search_again(self) -> None:
        """Repeat the search, keeping the chosen result selected, so that Enter still takes the same one."""
        chosen = self.found[self.results.currentRow()] if self.found else None
        self._search()
        self.results.selectRow(self.found.index(chosen) if chosen in self.found else 0)

    def _search(self) -> None:
        text = self.query.text()
        wanted = searchable(text)
        words = wanted.split()
        self._all += self._unlisted if words else ()
        matching = self._all
        for word in words:
            matching = [one for one in matching if word in one.everything]

        def rank(one: _Listed) -> tuple[bool, ...]:
            starts = one.title.startswith(wanted)
            is_a_whole_word = _has_the_word(one.title, wanted)
            return (
                one.title != wanted,
                not is_a_whole_word,
                not starts,
                not (starts or all(word in one.title for word in words)),
            )

        self.found = [one.item for one in nsmallest(_SHOWN, matching, rank)]
        is_reading = self.reading.is_pending()
        self.results.hint = "Searching…" if is_reading else "Nothing matches."
        if not is_reading and (wanted[1:] or not wanted.isascii()):
            self._add_hits(text)
        if not wanted.isdecimal():
            with suppress(NotationError):
                roll = partial(self._desk.request_panel, RollDice(text))
                self.found.insert(0, PaletteItem(f"Roll {text}: {in_words(text)}", "Roll", roll))
        self.results.fill([(one.title, one.kind, one.context) for one in self.found])
        self.results.selectRow(0)
        self.results.viewport().update()

    def _step(self, by: int) -> None:
        if self.found:
            self.results.selectRow((self.results.currentRow() + by) % len(self.found))

    def _choose(self) -> None:
        if self.found:
            chosen = self.found[max(0, self.results.currentRow())]
            self.close()
            chosen.act()

    def _add_hits(self, text: str) -> None:
        """Add the campaign's search hits, and put results with the words in their titles first."""
        listed = {one.title for one in self.found if one.kind in ("Character", "Roll on table", "Handout")}
        for hit in finding.find(self._desk.campaign, text, _SHOWN // 2, self._desk.memory):
            if hit.kind not in ("sheet", "table", "handout") or hit.title not in listed:
                self.found.append(
                    PaletteItem(
                        hit.title, hit.kind.capitalize(), _going_to(self._desk, hit, text), context=hit.text
                    )
                )
        wanted = searchable(text)

        def rank(one: PaletteItem) -> tuple[bool, ...]:
            named = searchable(f"{one.title} {one.also if one.kind != 'Rule' else ''}")
            is_named = one.kind != "Log" and all(word in named for word in wanted.split())
            title = _folded_title(one) if is_named else ""
            return not is_named, not _has_the_word(title, wanted), not title.startswith(wanted)

        self.found.sort(key=rank)
