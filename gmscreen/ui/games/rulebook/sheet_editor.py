"""Any rulebook's part of the character sheet: the kind, the tracks, and the named faults."""

from functools import partial

from gmrules.rulebook.game import rules_of
from gmrules.rulebook.schema import Kind, title_of
from gmscreen.actions import health
from gmscreen.model.records import AnyCharacter
from gmscreen.ui.forms.sheet_form import SheetForm
from gmscreen.ui.widgets.buttons import button
from gmscreen.ui.widgets.inputs import Choice, named
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import row


class RulebookSheetEditor:
    def __init__(self, panel: SheetForm) -> None:
        self._panel, self._campaign = panel, panel.campaign
        self._sheets = rules_of(self._campaign.game).sheets

    def add_origins(self) -> None:
        binder = self._panel.binder
        self.kind: Choice[str] = Choice(
            "Kind", picked=lambda: binder.set("kind", self.kind.chosen, "Kind"), letters=12
        )
        self._panel.add("Kind", row((self.kind, 1), (binder.line("role", "Role", "Role or calling"), 1)))

    def add_sections(self) -> None:
        self._panel.findings("checks")
        self.tracks = {key: Label(look="heading") for key in self._sheets.book.tracks}
        for key, label in self.tracks.items():
            title = self._sheets.book.tracks[key].name or title_of(key)
            lose = button("Lose 1", partial(self._adjust, key, 1), name=f"Lose 1 {title}")
            regain = button("Regain 1", partial(self._adjust, key, -1), name=f"Regain 1 {title}")
            self._panel.add(title, row(label, lose, regain, 1))

    def _adjust(self, key: str, amount: int) -> None:
        track = "" if key == self._sheets.book.harm else self._sheets.stored_as(key)
        self._panel.run(lambda: health.adjust(self._campaign, self._panel.desk.selected_id(), amount, track))

    def show(self, character: AnyCharacter) -> None:
        kinds = [kind.name for kind in self._campaign.game.content.all(Kind)]
        self.kind.offer(
            [("", "No kind"), *named(filter(None, dict.fromkeys((*kinds, character.sheet.kind))))]
        )
        self.kind.choose(character.sheet.kind)
        now, most = self._sheets.current(character), self._sheets.values(character.sheet)
        for key, label in self.tracks.items():
            label.setText(f"{now[key]} of {most[key]}")
