"""What is set once: the campaign's title, its house rules, and how NPCs are made."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gmrules.reference import Switch
from gmscreen.actions import campaign_settings, npcs
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.widgets.buttons import button, check
from gmscreen.ui.widgets.inputs import Choice, LineBox
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import Part, boxed, column, row, scrolling


class SettingsDialog(Dialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(
            parent, "Settings", width=560, height=240 + 90 * len(desk.campaign.game.definition.switches)
        )
        self.campaign, self.run = desk.campaign, partial(desk.run, refused=self.notice.say)
        self.title = LineBox("Campaign title", stored=True)
        self.title.textEdited.connect(
            lambda text: self.run(lambda: campaign_settings.set_title(self.campaign, text, desk.typing_run))
        )
        self.switches: dict[str, Choice[str]] = {}
        self._meanings: dict[str, Label] = {}
        parts: list[Part] = [Label("Campaign title", "heading"), self.title]
        for switch in self.campaign.game.definition.switches:
            titles = [(key, key.replace("-", " ")) for key in switch.choices]
            self.switches[switch.key] = Choice(
                switch.title, titles, picked=partial(self._picked, switch), letters=18
            )
            self._meanings[switch.key] = Label(wrap=True)
            parts += [
                Label(),
                Label(f"House rule: {switch.title}", "heading"),
                row(self.switches[switch.key], 1),
                self._meanings[switch.key],
            ]
        note = Label(
            "A change is logged. It applies from now on, and never rewrites what has happened.",
            "muted",
            wrap=True,
        )
        self.ties = check(
            "Tie new NPCs to people and places",
            lambda on: self.run(partial(npcs.set_ties, self.campaign, on)),
        )
        body = scrolling(boxed(column(*parts, Label(), note, Label(), self.ties, 1)))
        self.lay_out((body, 1), self.notice, row(1, button("Close", self.close)))
        desk.changed.connect(self.refresh)
        self.refresh()
        self.title.setFocus()

    def refresh(self) -> None:
        self.ties.setChecked(self.campaign.settings.ties)
        self.title.show_text(self.campaign.settings.title)
        for switch in self.campaign.game.definition.switches:
            value = self.campaign.game.house_rules[switch.key]
            self.switches[switch.key].choose(value)
            meaning = switch.choices[value]
            if value == next(iter(switch.choices)):
                meaning += " This is the default."
            self._meanings[switch.key].setText(meaning)

    def _picked(self, switch: Switch) -> None:
        self.run(
            lambda: campaign_settings.set_rule(self.campaign, switch.key, self.switches[switch.key].chosen)
        )
