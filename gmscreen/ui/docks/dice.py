"""The dice tray: say how an expression reads, chart its odds as it is typed, and roll it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from gmrules.dice import Dice, NotationError, Odds, Roll, TooCostly, in_words, odds, parse
from gmrules.dice.checks import VERDICTS
from gmrules.dice.exact import QUICK_BUDGET, percent
from gmrules.dice.sources import dice_from
from gmrules.dice.table import as_called
from gmrules.ids import CharacterId
from gmrules.text import joined, shortened
from gmscreen import preferences
from gmscreen.actions import log, random_tables
from gmscreen.model.audiences import USUAL, Addressing
from gmscreen.model.changes import Changed, Changes
from gmscreen.model.records import GM_ONLY
from gmscreen.ui.base.command import command
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.base.requests import PanelRequest, RollDice
from gmscreen.ui.base.worker import Worker
from gmscreen.ui.games.registry import widgets_for
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.buttons import add_item, button, check, icon_button, menu_button, on_keys
from gmscreen.ui.widgets.drawer import Drawer
from gmscreen.ui.widgets.faces import RollView
from gmscreen.ui.widgets.inputs import LineBox
from gmscreen.ui.widgets.labels import Label, set_look, tip
from gmscreen.ui.widgets.layout import column, row
from gmscreen.ui.widgets.odds_chart import OddsChart

_COMMON = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d%")
_HISTORY = 30
_OPEN_HEIGHT = 296
_LONGEST_READING = 200


class DiceTray(Panel):
    follows = Changed.CHARACTERS | Changed.SELECTION

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(desk, parent)
        self.worker = Worker(self)
        self.expression = self.first_focus = LineBox(
            "Dice expression", "2d6+1, 4d6kh3, lynch 5…", enter=self.roll_typed
        )
        self.real_dice = LineBox("Faces of real dice", "Real dice's faces", enter=self.roll_typed)
        self.secret = check("GM only")
        self.reading = Label(look="muted", wrap=True)
        self.result = RollView("Last roll", "Press a die, or type a roll and press Enter.")
        self.chart = OddsChart()
        self.buttons = {
            die: button(die, partial(self.roll_expression, die), look="tight", name=f"Roll {die}")
            for die in _COMMON
        }
        make_row = widgets_for(self.campaign.game).tray_row
        self.stat_rolls = make_row(self) if make_row else None
        self.history = desk.drafts["rolls"].splitlines()
        self._place = -1
        self._rolled: int | None = None
        self.expression.textChanged.connect(self._read)
        on_keys(self.expression, "Up", partial(self._recall, 1))
        on_keys(self.expression, "Down", partial(self._recall, -1))
        saved = menu_button("Saved", self._fill_saved, name="Saved and recent rolls")
        self.roll_button = button("Roll", self.roll_typed, look="primary")
        self.pin = icon_button("die", "Keep the dice and the odds in view", self._pin_toggled)
        self.pin.setCheckable(True)
        self.pin.setChecked(preferences.load().tray_pinned)
        self.total = Label(look="large")  # of the last roll, while the tray is shut
        self.drawer = Drawer(
            column(
                self.reading,
                row(*self.buttons.values()),
                *filter(None, [self.stat_rolls]),
                row((self.real_dice, 1), self.secret, saved),
                self.result,
                (self.chart, 1),
            ),
            handles=(self.expression, self.roll_button),
            neighbours=(self.pin,),
            wanted=self._is_wanted,
        )
        self.drawer.toggled.connect(self._drawer_toggled)
        self.lay_out(
            row((self.expression, 1), self.total, self.roll_button, self.pin),
            self.notice,
            (self.drawer, 1),
            0,
        )
        self.expression.setText("2d6")
        self.total.hide()
        self.drawer.settle()

    def _is_wanted(self) -> bool:
        """Return whether the drawer must stay open: it is pinned, or would change the next roll."""
        return self.pin.isChecked() or self.secret.isChecked() or bool(self.real_dice.text())

    def _pin_toggled(self) -> None:
        preferences.update(tray_pinned=self.pin.isChecked())
        self.drawer.set_open(self._is_wanted())

    def _drawer_toggled(self, is_open: bool) -> None:
        self.total.setText(shortened(self.result.total, 8))
        self.total.setVisible(bool(self.result.total) and not is_open)
        if not is_open:
            self.notice.say()
        self._show_stat_rolls()
        self.height_wanted_changed.emit()

    def height_wanted(self) -> int:
        if not self.drawer.is_open:
            return self.expression.sizeHint().height() + scaled(14)
        return scaled(_OPEN_HEIGHT) + (self.stat_rolls.sizeHint().height() if self.stat_rolls else 0)

    def show_changes(self, changes: Changes) -> None:
        if changes.has(Changed.SELECTION) or changes.touch(self.desk.selection):
            self._show_stat_rolls()

    def _show_stat_rolls(self) -> None:
        if self.stat_rolls and self.drawer.is_open:
            self.stat_rolls.refresh()

    def reveal(self, request: PanelRequest) -> None:
        if isinstance(request, RollDice):
            self.roll_expression(request.expression)
        else:
            self._focus_expression()

    @command("roll", "Play", 0, "Roll dice", keys="Ctrl+R")
    def _focus_expression(self) -> None:
        self.drawer.open(self.expression)
        self.expression.selectAll()

    def roll_expression(self, expression: str) -> None:
        """Roll an expression as if it had been typed into the tray."""
        self.expression.setText(expression)
        self.roll_typed()
        self._focus_expression()

    def roll_for(self, who: CharacterId | None, expression: str, label: str) -> None:
        self.expression.setText(expression)
        self.roll(f"{expression} # {label}", who)

    def _say(self, words: str, fault: bool = False) -> None:
        self.reading.setText(shortened(words, _LONGEST_READING))
        self.reading.setToolTip(tip(words))
        set_look(self.reading, "fault" if fault else "muted")

    def _read(self) -> None:
        text = self.expression.text()
        self.worker.cancel()
        self._rolled = None
        try:
            self._say(in_words(text))
            self._show_odds(odds(text, QUICK_BUDGET))
        except NotationError as error:
            at = error.position
            self._say(
                f"{text[max(0, at - 12) : at]}▸{text[at : at + 8]}  {error}" if text.strip() else str(error),
                bool(text.strip()),
            )
            self.chart.show_message("")
        except TooCostly:
            self.chart.show_message("Working out the odds…")
            self.worker.submit(
                partial(odds, text),
                done=self._show_odds,
                refused=self.chart.show_message,
            )

    def _show_odds(self, found: Odds) -> None:
        self.chart.show_odds(found)
        if found.verdicts:
            self._say(
                ", ".join(
                    f"{verdict} {percent(chance)}" for verdict, chance in found.verdicts.items()
                ).capitalize()
                + ". "
                + in_words(self.expression.text())
            )
        if self._rolled is not None:
            self.chart.point_at(self._rolled)

    def roll_typed(self) -> None:
        text = self.expression.text()
        try:
            parse(text)
        except NotationError as error:
            self.expression.setFocus()
            self.expression.setSelection(error.position, 1)
            return
        if self.roll(text):
            self.expression.selectAll()
            self.expression.setModified(False)  # so that undo takes back the roll, and not the typing
            self._place = -1
            if self.history[:1] != [text]:
                self.history = list(dict.fromkeys((text, *self.history)))[:_HISTORY]
                self.desk.drafts["rolls"] = "\n".join(self.history)

    def throw(self, play: Callable[[Dice, Addressing], object]) -> bool:
        audience = GM_ONLY if self.secret.isChecked() else USUAL
        if played := self.run(lambda: play(dice_from(self.real_dice.text()), audience)):
            self.real_dice.clear()
        return played

    def roll(self, text: str, who: CharacterId | None = None) -> bool:
        def play(dice: Dice, audience: Addressing) -> None:
            self._show(log.roll_dice(self.campaign, text, dice, audience, who, as_called))

        return self.throw(play)

    def _show(self, rolled: Roll) -> None:
        verdicts = ", ".join(VERDICTS[verdict] for verdict in rolled.verdicts)
        caption = joined(" · ", verdicts, rolled.label, rolled.expression)
        self.result.show_roll(", ".join(map(str, rolled.totals)), caption, rolled.faces)
        self._rolled = rolled.totals[-1]
        self.chart.point_at(self._rolled)

    def _recall(self, step: int) -> None:
        if self.history:
            self._place = max(self._place, 0 if self.expression.text() == self.history[0] else -1)
            self._place = min(max(self._place + step, 0), len(self.history) - 1)
            self.expression.setText(self.history[self._place])
            self.expression.selectAll()

    def _fill_saved(self, menu: QMenu) -> None:
        campaign = self.campaign
        text = self.expression.text().strip()
        saved = list(self.campaign.saved_rolls)
        for one in saved:
            add_item(menu, one.expression, partial(self.roll_expression, one.expression))
        menu.addSeparator()
        add_item(
            menu,
            f"Save “{text}” (name it after a #)",
            lambda: self.run(lambda: random_tables.save_roll(campaign, text)),
        )
        forget = menu.addMenu("Forget")
        recent = menu.addMenu("Recent")
        for one in saved:
            add_item(
                forget,
                one.expression,
                partial(self.run, partial(random_tables.forget_roll, campaign, one.id)),
            )
        for earlier in self.history:
            add_item(recent, earlier, partial(self.roll_expression, earlier))
        forget.setEnabled(bool(saved))
        recent.setEnabled(bool(self.history))
