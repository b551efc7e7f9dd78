"""The campaign's title and its house rules."""

from functools import partial

from gmrules.reference import Switch
from gmscreen.actions import campaign_settings
from gmscreen.model.changes import Changed
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.widgets.inputs import Choice, LineBox, named
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import Part, row


class Settings(Panel):
    follows = Changed.TITLE | Changed.RULES

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.title = self.first_focus = LineBox("Campaign title", stored=True)
        self.title.textEdited.connect(
            lambda text: self.run(lambda: campaign_settings.set_title(self.campaign, text, desk.typing_run))
        )
        self.switches: dict[str, Choice[str]] = {}
        self._meanings: dict[str, Label] = {}
        parts: list[Part] = [Label("Campaign title", "heading"), self.title]
        for switch in self.campaign.game.definition.switches:
            self.switches[switch.key] = Choice(
                switch.title, named(switch.choices), picked=partial(self._picked, switch), letters=18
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
        self.lay_out(*parts, Label(), note, self.notice, 1)

    def refresh(self) -> None:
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
