"""The selected character at a glance, with its name and stats edited in place."""

from collections.abc import Iterator, Sequence

from PySide6.QtWidgets import QSizePolicy, QWidget

from gmrules.character import DAMAGE, Description, Fighter
from gmrules.ids import TRIAL_ID
from gmrules.text import first_few, joined, shortened
from gmscreen.documents.blocks import Block, Para, Run
from gmscreen.model.records import AnyCharacter
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.forms.character_fields import StatRow, character_binder, points_words
from gmscreen.ui.forms.track_boxes import TrackBoxes
from gmscreen.ui.widgets.block_view import BlockView
from gmscreen.ui.widgets.health_bar import HealthBar
from gmscreen.ui.widgets.labels import Caption, Label, Notice
from gmscreen.ui.widgets.layout import column, row, steady_scroll_bar

_LONGEST = 1_500
# In play the GM needs the person before the paperwork.
_FIRST = ("In person", "What it really is", "For the GM")


def _details(character: AnyCharacter, described: Description, things: Sequence[str]) -> Iterator[Block]:
    if character.conditions:
        yield Para(
            (Run("Now ", bold=True), Run(", ".join(condition.as_typed for condition in character.conditions)))
        )
    if things:
        yield Para((Run("Has ", bold=True), Run(shortened(", ".join(things), _LONGEST))))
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
        filling = [
            meter for meter in game.sheets.meters(Fighter(TRIAL_ID, game.sheets.blank(""))) if meter.fills
        ]
        self.tracks = {meter.track: TrackBoxes(panel) for meter in filling}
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
                *(row(Label(meter.title, "muted"), (self.tracks[meter.track], 1)) for meter in filling),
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
        boxed_meters = [meter for meter in game.sheets.meters(character) if meter.track in self.tracks]
        for meter in boxed_meters:
            self.tracks[meter.track].show_meter(meter)
        shown = {
            meter.title for meter in game.sheets.meters(character) if meter.fills or meter.track == DAMAGE
        }
        derived = (f"{label} {value}" for label, value in described.derived if label not in shown)
        self.derived.setText(" · ".join(words.replace(" ", "\xa0") for words in derived))
        self.details.show_blocks(_details(character, described, game.wording.possessions(character.tracks)))
