"""The selected character at a glance, with its name and stats edited in place."""

from collections.abc import Iterator

from PySide6.QtWidgets import QSizePolicy, QWidget

from gmrules.character import Description
from gmrules.text import first_few, joined, shortened
from gmscreen.documents.blocks import Block, Para, Run
from gmscreen.model.records import AnyCharacter
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.forms.character_fields import StatRow, character_binder, points_words
from gmscreen.ui.widgets.block_view import BlockView
from gmscreen.ui.widgets.health_bar import HealthBar
from gmscreen.ui.widgets.labels import Caption, Notice
from gmscreen.ui.widgets.layout import column, row, steady_scroll_bar

_LONGEST = 1_500
# In play the GM needs the person before the paperwork.
_FIRST = ("In person", "What it really is", "For the GM")


def _details(character: AnyCharacter, described: Description) -> Iterator[Block]:
    if character.conditions:
        yield Para(
            (Run("Now ", bold=True), Run(", ".join(condition.as_typed for condition in character.conditions)))
        )
    for section in sorted(described.sections, key=lambda own: own.title not in _FIRST or character.sheet.pc):
        for label, text in section.rows:
            yield Para((Run(f"{label} ", bold=True), Run(shortened(text, _LONGEST))))


class StatBlock(QWidget):
    def __init__(self, panel: Panel, beside_name: QWidget) -> None:
        super().__init__()
        self._campaign = panel.campaign
        self._binder = character_binder(panel)
        self.name = self._binder.line("name", "Name", "Unnamed")
        self.name.setProperty("look", "large")
        game = panel.campaign.game
        self.stats = StatRow(game, self._binder, steppers=len(game.stat_names) <= 4)
        self.summary = Caption("muted")
        self.derived = Caption()
        self.faults = Notice()
        self.health = HealthBar()
        self.details = BlockView("Stat block", spacing=3)
        self.details.setMinimumHeight(48)
        steady_scroll_bar(self.details)
        self.details.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setLayout(
            column(
                row((self.name, 1), beside_name),
                self.summary,
                self.stats,
                self.faults,
                row((self.health, 1)),
                self.derived,
                (self.details, 1),
            )
        )

    def show_character(self, character: AnyCharacter) -> None:
        game = self._campaign.game
        sheet = character.sheet
        described = game.wording.describe(character)
        vitals = game.sheets.vitals(character)
        faults = [finding for finding in game.sheets.check(sheet) if finding.fault]
        self._binder.load(sheet)
        self.summary.setText(joined(" · ", described.summary, points_words(game, sheet)))
        self.stats.show_sheet(sheet, {finding.field for finding in faults})
        self.faults.say(first_few([finding.message for finding in faults], 3, "; "))
        self.health.show_health(vitals.share, f"{game.wording.health_words(character)}, {vitals.word}")
        self.derived.setText(
            " · ".join(f"{label} {value}".replace(" ", "\xa0") for label, value in described.derived)
        )
        self.details.show_blocks(_details(character, described))
