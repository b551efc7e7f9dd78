"""The selected character at a glance, with its name and stats edited in place."""

import re
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QMimeData, QSize
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from gmrules import belongings
from gmrules.character import AS_PRINTED, DAMAGE, Description, Fighter, state_words
from gmrules.generation import PERSONAL
from gmrules.ids import TRIAL_ID
from gmrules.random_tables import DICE_IN_TEXT
from gmrules.text import first_few, joined, shortened
from gmrules.uses import Use
from gmscreen.actions import uses
from gmscreen.documents.blocks import Block, Para, Run
from gmscreen.model.book.index import Book
from gmscreen.model.records import AnyCharacter
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.base.picture_chooser import has_picture, picture_in
from gmscreen.ui.base.requests import ShowPage
from gmscreen.ui.forms.character_fields import StatRow, character_binder, points_words
from gmscreen.ui.forms.clicked_dice import roll_for_the_gm
from gmscreen.ui.forms.track_boxes import TrackBoxes
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.block_view import BlockView
from gmscreen.ui.widgets.buttons import menu_button, on_keys
from gmscreen.ui.widgets.health_bar import HealthBar
from gmscreen.ui.widgets.labels import Caption, Label, Notice, set_look
from gmscreen.ui.widgets.layout import boxed, column, row, steady_scroll_bar

_LONGEST = 1_500
_LONGEST_UNWRAPPED = 30
_FACE = 44
_MOST_BOXES = 10
_REROLL, _PAGE, _ROLL, _USE = "reroll-", "page:", "roll:", "use:"
_PERSONAL = {"Look": "look", "Manner": "manner", "Wants": "want", "Secret": "secret"}
# In play the GM needs the person before the paperwork.
_FIRST = ("In person", "What it really is", "For the GM")


def _boxes(character: AnyCharacter, limited: Sequence[Use]) -> Iterator[Run]:
    """Yield each use's name and boxes. A click on a full box spends one, and on an empty one regains it."""
    for place, use in enumerate(limited):
        spent = min(character.track(use.track), use.most)
        yield Run("\N{NO-BREAK SPACE}· " * bool(place) + _kept_together(f"{use.name} "))
        if use.most > _MOST_BOXES:
            yield Run(f"{use.most - spent}/{use.most}", link=f"{_USE}1:{use.name}")
            continue
        yield from [Run("■", link=f"{_USE}1:{use.name}")] * (use.most - spent)
        yield from [Run("□", link=f"{_USE}-1:{use.name}")] * spent


def _details(
    book: Book, character: AnyCharacter, described: Description, things: Sequence[str], limited: Sequence[Use]
) -> Iterator[Block]:
    if character.conditions:
        yield Para(
            (Run("Now ", bold=True), Run(", ".join(condition.as_typed for condition in character.conditions)))
        )
    if limited:
        yield Para((Run("Uses ", bold=True), *_boxes(character, limited)))
    if things:
        yield Para((Run("Has ", bold=True), Run(shortened(", ".join(things), _LONGEST))))
    for section in sorted(described.sections, key=lambda own: own.title not in _FIRST or character.sheet.pc):
        for label, text in section.rows:
            rerolls = label in _PERSONAL and not character.sheet.pc
            again = (Run("\N{NO-BREAK SPACE}"), Run("↻", link=_REROLL + _PERSONAL[label])) if rerolls else ()
            if label == AS_PRINTED:
                yield Para((Run(label, bold=True),))
                yield from (Para(tuple(_with_dice(line))) for line in text.split("\n"))
                continue
            words = _with_links(book, character, shortened(text, _LONGEST))
            yield Para((Run(f"{label} ", bold=True), *words, *again))


def _kept_together(words: str) -> str:
    """Return a label and its value as one unit that isn't wrapped, unless it might not fit a line."""
    return words.replace(" ", "\N{NO-BREAK SPACE}") if len(words) <= _LONGEST_UNWRAPPED else words


def _with_dice(text: str) -> Iterator[Run]:
    for place, part in enumerate(re.split(f"({DICE_IN_TEXT})", text)):
        yield Run(part, link=_ROLL + part if place % 2 else "")


def _with_links(book: Book, character: AnyCharacter, text: str) -> Iterator[Run]:
    for place, part in enumerate(re.split(r"\[\[([^\[\]]+)\]\]", text)):
        name, _, label = part.partition("|")
        if place % 2:
            name = book.written_as(character.link_named(name))
            yield Run(label or name, link=_PAGE + name)
        else:
            yield Run(part)


class StatBlock(QWidget):
    def __init__(self, panel: Panel, beside_name: QWidget) -> None:
        super().__init__()
        self._panel, self._desk, self._campaign = panel, panel.desk, panel.campaign
        self.setAcceptDrops(True)
        self.face = panel.desk.command_button("face")
        set_look(self.face, "icon")
        self.face.setIconSize(QSize(scaled(_FACE), scaled(_FACE)))
        again = self._again = menu_button("↻", self.fill_rerolls, name="Reroll one thing")
        set_look(again, "quiet menu")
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
        self._track_rows = {
            meter.title: boxed(row(Label(meter.title, "muted"), (self.tracks[meter.track], 1)))
            for meter in filling
        }
        self.details = BlockView("Stat block", spacing=3)
        self.details.link_clicked.connect(self._follow)
        self.details.setAcceptDrops(False)
        self.details.viewport().setAcceptDrops(False)
        for part in (self.face, self.details):
            on_keys(part, "Ctrl+V", lambda: self._desk.run_command("paste-face"))
        self.details.setMinimumHeight(48)
        steady_scroll_bar(self.details)
        self.details.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setLayout(
            column(
                row(self.face, (column(self.name, row((self.summary, 1), again, beside_name)), 1)),
                self.stats,
                self.faults,
                row((self.health, 1)),
                *self._track_rows.values(),
                self.derived,
                (self.details, 1),
            )
        )

    def fill_rerolls(self, menu: QMenu) -> None:
        for field in ("name", "stats", *PERSONAL, "all"):
            self._desk.add_command(menu, _REROLL + field)

    def _follow(self, link: str) -> None:
        if link.startswith(_REROLL):
            self._desk.run_command(link)
        elif link.startswith(_ROLL):
            self._panel.run(lambda: roll_for_the_gm(self._panel, link.removeprefix(_ROLL)))
        elif link.startswith(_USE):
            count, _, name = link.removeprefix(_USE).partition(":")
            who, campaign = self._desk.selected_id(), self._campaign
            self._panel.run(lambda: uses.spend(campaign, who, uses.named(campaign, who, name), int(count)))
        else:
            name = link.removeprefix(_PAGE)
            self._desk.request_panel(ShowPage(Book(self._campaign).named(name) or name))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if has_picture(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._panel.run(lambda: self.take_portrait(event.mimeData()))

    def take_portrait(self, data: QMimeData) -> None:
        from gmscreen.ui.docks.npcs.face_chooser import set_portrait

        set_portrait(self._panel, self._desk.selected_id(), picture_in(data))

    def show_character(self, character: AnyCharacter) -> None:
        game = self._campaign.game
        sheet = character.sheet
        described = game.wording.describe(character)
        faults = [finding for finding in game.sheets.check(sheet) if finding.fault]
        self._binder.load(sheet)
        self._again.setVisible(not sheet.pc)
        if (face := self._desk.face_of(character, scaled(_FACE))).cacheKey() != self.face.property("shown"):
            self.face.setProperty("shown", face.cacheKey())
            self.face.setIcon(face)
        self.summary.setText(joined(" · ", described.summary, points_words(game, sheet)))
        self.stats.show_sheet(sheet, {finding.field for finding in faults}, game.sheets.stats_now(character))
        self.faults.say(first_few([finding.message for finding in faults], 3, "; "))
        state = game.sheets.state(character)
        share, word = (
            (game.wording.bar(character)[0], game.wording.health_word(character))
            if state == "up"
            else (0.0, state_words(state))
        )
        self.health.show_health(share, f"{game.wording.health_words(character)}, {word}")
        meters = game.sheets.meters(character)
        for meter in meters:
            if meter.track in self.tracks:
                self.tracks[meter.track].show_meter(meter)
        in_use = {label for label, _ in described.derived}  # a monster makes no death saves
        in_use -= {one.title for one in meters if one.is_for_the_fallen and state == "up" and not one.value}
        for title, own in self._track_rows.items():
            own.setVisible(title in in_use)
        on_the_bar = (DAMAGE, game.wording.usual_wound) if game.wording.deeper_wound else (DAMAGE,)
        shown = {one.title for one in meters if one.fills or one.track in on_the_bar}
        shown |= {
            one.title for one in meters if one.title in game.stat_names.values() and one.value == one.most
        }
        derived = (f"{label} {value}" for label, value in described.derived if label not in shown)
        self.derived.setText(" · ".join(map(_kept_together, derived)))
        things = game.wording.possessions(character.tracks)
        if purse := character.track(belongings.MONEY):
            things.append(belongings.in_words(game.definition.coin, belongings.MONEY, purse))
        book, limited = Book(self._campaign), game.sheets.uses(sheet)
        self.details.show_blocks(_details(book, character, described, things, limited))
