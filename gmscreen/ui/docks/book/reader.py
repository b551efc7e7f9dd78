"""A page as it is read and run: what each click does, and what a link shows when pointed at."""

import re
from functools import partial

from PySide6.QtGui import QCursor, QTextCursor
from PySide6.QtWidgets import QMenu, QToolTip

from gmrules import UserError
from gmrules.dice.sources import dice_from
from gmrules.errors import quoted
from gmrules.ids import EntryId
from gmrules.text import joined, shortened
from gmscreen.actions import npcs, random_tables
from gmscreen.actions.book import maps, pages, running
from gmscreen.documents.blocks import Block, Heading, Para, runs_of
from gmscreen.documents.book import overview, page_view
from gmscreen.documents.book.clicks import Click, read_link, read_target
from gmscreen.documents.book.page_body import PageBody
from gmscreen.model.audiences import names_in
from gmscreen.model.book.index import Book
from gmscreen.model.book.passages import CLUE, READ, Passage, label_of
from gmscreen.model.book_records import PAGE_KINDS, PageKind, Target
from gmscreen.model.ids import TableId
from gmscreen.ui.base.following import follow
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.base.requests import ShowEntry, ShowMap, ShowPage
from gmscreen.ui.docks.book.contents import Location, Overview
from gmscreen.ui.docks.book.give_clue import GiveClue
from gmscreen.ui.docks.book.using import PageUses
from gmscreen.ui.forms.bringing_in import TableResult, ask_how_many, bring_in
from gmscreen.ui.forms.clicked_dice import roll_for_the_gm
from gmscreen.ui.widgets.block_view import BlockView
from gmscreen.ui.widgets.buttons import add_item, no_mnemonic
from gmscreen.ui.widgets.labels import tip

_PREVIEW_LENGTH = 360
_ELSEWHERE = {
    "table": "A click rolls on this table.",
    "encounter": "An encounter.",
    "handout": "A handout.",
    "template": "A click brings some into the fight.",
    "group": "A group in the roster.",
}
_HINTS: dict[Click | None, str] = {
    Click.MAKE: "A click makes this page.",
    Click.ROLL: "A click rolls it, for you alone.",
    Click.TABLE: "A click rolls on this table, for you alone.",
    Click.BRING: "A click brings that many into the fight.",
}


class PageReader(BlockView):
    def __init__(self, panel: Panel) -> None:
        super().__init__("The page", scale=1.05, spacing=7)
        self.document().setDocumentMargin(10)
        self._panel, self._desk, self._campaign = panel, panel.desk, panel.campaign
        self._book = Book(self._campaign)
        self._location: Location = Overview.STANDING
        self._every_appearance = False
        self._marked = -1
        self._wanted = ""
        self.result = TableResult(panel.desk)
        self.link_clicked.connect(self.follow_link)
        self.link_hovered.connect(
            lambda link: QToolTip.showText(QCursor.pos(), tip(self.preview(link)), self)
        )

    def show_location(self, location: Location) -> None:
        is_same = location == self._location
        scrolled = self.verticalScrollBar().value() if is_same else 0
        self._location, self._every_appearance = location, self._every_appearance and is_same
        if not is_same:
            self._marked, self._wanted = -1, ""
            self.result.clear()
        self.show_blocks(self._blocks(location))
        self.verticalScrollBar().setValue(scrolled)
        self.mark(self._wanted)

    def find_next(self, words: str, step: int = 0) -> tuple[int, int]:
        """Mark every match, and go to the first or `step` to another. Return its number, and the count."""
        self._wanted = words
        if not (found := self.mark(words)):
            return 0, 0
        here = self.textCursor().position() if step else -1
        place = (sum(cursor.selectionStart() < here for cursor in found) + step) % len(found)
        cursor = self.textCursor()
        cursor.setPosition(found[place].selectionStart())
        self.setTextCursor(cursor)
        self.verticalScrollBar().setValue(
            self.verticalScrollBar().value() + self.cursorRect().top() - self.height() // 3
        )
        return place + 1, len(found)

    def headings(self) -> list[Heading]:
        return [block for block in self._blocks(self._location) if isinstance(block, Heading)]

    @property
    def uses(self) -> PageUses:
        return PageUses(self._panel, self._book.page(self._target))

    def _blocks(self, location: Location) -> list[Block]:
        if location is Overview.STANDING:
            return list(overview.where_things_stand(self._book, self._desk.memory))
        if location is Overview.KNOWLEDGE:
            return list(overview.who_knows_what(self._book, self._desk.memory))
        return page_view.on_screen(
            self._book, self._desk.memory, self._book.page(location), self._every_appearance, self._marked
        )

    def preview(self, link: str) -> str:
        click, subject = read_link(link) if link else (None, "")
        if click is not Click.OPEN:
            return _HINTS.get(click, "")
        target, _ = read_target(subject)
        if (page := self._book.find_page(target)) is None:
            return _ELSEWHERE.get(target.kind, "")
        body = PageBody(self._book, self._desk.memory, page, on_screen=False).all()
        words = ["".join(run.text for run in runs_of(one.text)) for one in body[:4] if isinstance(one, Para)]
        character = self._campaign.characters.get(page.character)
        about = (
            joined(". ", self._campaign.game.wording.summary(character.sheet), character.sheet.look)
            if character
            else page.kind
        )
        met = self._desk.memory.appearances(page)
        last = f"Last met: {met[-1]}" if met else "Not met yet"
        return joined("\n", f"{page.title}: {about}", shortened(" ".join(words), _PREVIEW_LENGTH), last)

    @property
    def _target(self) -> Target:
        """The target of the page on view, or else of the running scene's page."""
        if isinstance(self._location, Target):
            return self._location
        if scene := self._campaign.pages.get(self._campaign.settings.scene):
            return scene.target
        raise UserError("Open a page of the book first.")

    def follow_link(self, link: str) -> None:
        self._panel.run(partial(self._clicked, *read_link(link)))

    def _clicked(self, click: Click, subject: str) -> None:
        campaign = self._campaign
        match click:
            case Click.OPEN:
                self._open(*read_target(subject))
            case Click.MAKE:
                self.offer_to_make(subject)
            case Click.ROLL:
                roll_for_the_gm(self._panel, subject)
            case Click.TICK:
                pages.tick(campaign, self._target, int(subject))
            case Click.GIVE:
                self._give_from_line(int(subject))
            case Click.ENTRY:
                self._desk.request_panel(ShowEntry(EntryId(int(subject))))
            case Click.PROGRESS:
                pages.change(campaign, self._target, progress=int(subject))
            case Click.CLOSE:
                pages.change(campaign, self._target, closed=not self._book.page(self._target).closed)
            case Click.COMMAND:
                self._desk.run_command(subject)
            case Click.TABLE:
                lead, text, self._marked = self.uses.roll(int(subject))
                self.show_location(self._location)
                self.result.show_result(lead, text, self._book.page(self._target).provenance)
            case Click.FIGHT:
                line, place, count = subject.split()
                self.uses.fight(int(line), int(place), count)
            case Click.BRING if subject.startswith("?|"):
                ask_how_many(self._desk, subject[2:], partial(npcs.band_order, template=subject[2:]))
            case Click.BRING:
                number, template, *wounded = subject.split("|")
                bring_in(self._desk, npcs.band_order(number, template, bool(wounded)))
            case Click.ZOOM:
                from gmscreen.ui.docks.book.picture_viewer import PictureViewer

                PictureViewer(self, campaign.pictures.read(subject)).show()
            case Click.SHOW:
                self.uses.show_picture(subject)
            case Click.MAP:
                made = maps.from_picture(campaign, subject, self._target)
                self._desk.request_panel(ShowMap(made.target, beside_book=True))
            case Click.START:
                self.start_scene()
            case Click.EVERY_APPEARANCE:
                self._every_appearance = True
                self.show_location(self._location)

    def _say(self, text: str) -> None:
        self._panel.notice.say(shortened(text, 400), fault=False)

    def _open(self, target: Target, heading: str) -> None:
        if target.kind == "table":  # rolled here, so that the page stays in view
            stored = self._campaign.tables[TableId(target.id)]
            rolled = random_tables.roll_on(self._campaign, stored.table, dice_from(""))
            self.result.show_result(stored.table.name, rolled.text, stored.provenance)
            return
        if target.kind == "template":
            name = self._campaign.templates[target.id].sheet.name
            ask_how_many(self._desk, name, partial(npcs.band_order, template=name))
            return
        if (page := self._book.find_page(target)) and page.map:
            self._desk.request_panel(ShowPage(target, heading))
            return
        follow(self._desk, target)
        if heading:
            self.go_to_heading(heading)

    def offer_to_make(self, title: str) -> None:
        def make(kind: PageKind) -> None:
            beside = self._book.page(self._location).folder if isinstance(self._location, Target) else ""
            self._desk.request_panel(ShowPage(pages.add(self._campaign, title, kind, beside).target))

        menu = QMenu(self)
        menu.addAction(no_mnemonic(f"Make {quoted(title)} as:")).setEnabled(False)
        for kind in PAGE_KINDS:
            add_item(menu, f"A {kind}", partial(self._panel.run, partial(make, kind)))
        menu.popup(QCursor.pos() if self.underMouse() else self.mapToGlobal(self.rect().center()))

    def start_scene(self) -> None:
        """Start the scene or adventure's page on view. Failing that, show the next ready scene."""
        page = self._book.page(self._location) if isinstance(self._location, Target) else None
        is_a_scene = page and page.kind in ("scene", "place") and page.id != self._campaign.settings.scene
        if page is None or page.map or not (is_a_scene or (page.kind == "note" and page.provenance)):
            if not (ready := overview.unplayed_scenes(self._book, self._desk.memory)):
                raise UserError("No scene is waiting. Press New for one, or Edit to make this page a scene.")
            self._desk.request_panel(ShowPage(ready[0].target))
            self._say("This scene is next. Press the key again to start it.")
            return
        running.start_scene(self._campaign, page.target)
        cast = (self._campaign.characters[who] for who in self._campaign.settings.cast)
        if first := next((one for one in cast if not one.sheet.pc), None):
            self._desk.select(first.id)

    def _give_from_line(self, line: int) -> None:
        page = self._book.page(self._target)
        if marked := [one for one in self._book.passages(page) if one.line == line]:
            self._give(marked)
        for quotation in (one for one in self._book.quotations(page) if one.line == line):
            self.uses.read_out(quotation.text)

    def show_next_passage(self) -> None:
        if waiting := self._desk.memory.still_to_give(self._book.page(self._target), READ):
            self.show_box_of(Click.GIVE.link(waiting[0].line))

    def give_next(self, kind: str, was_on_view: bool) -> None:
        """Give the page's next passage or clue. A passage that was out of view is only shown, at first."""
        if not isinstance(self._location, Target):
            self._desk.request_panel(ShowPage(self._target))
            was_on_view = False
        if not (waiting := self._desk.memory.still_to_give(self._book.page(self._target), kind)):
            what = "passage to read out" if kind == READ else "clue"
            hint = " Click a quotation's Read out, or select any words and press the key again." * (
                kind == READ
            )
            raise UserError(f"This page has no {what} that those present haven't had.{hint}")
        if kind == CLUE or (self.show_box_of(Click.GIVE.link(waiting[0].line)) and was_on_view):
            self._give(waiting)
        else:
            self._say("The passage marked “next” goes to the players if you press the key again.")

    @staticmethod
    def without_buttons(shown: str) -> str:
        """Return some of the text that is shown, without the rows that bring its creatures to a fight."""
        return re.sub(r"\n.*\sTo fight\W+×.*", "", shown)

    def select_whole_words(self) -> None:
        cursor = self.textCursor()
        start, stop, letter_at = cursor.selectionStart(), cursor.selectionEnd(), self.document().characterAt
        while start < stop and letter_at(start).isalnum() and letter_at(start - 1).isalnum():
            start -= 1
        while start < stop and letter_at(stop - 1).isalnum() and letter_at(stop).isalnum():
            stop += 1
        cursor.setPosition(start)
        cursor.setPosition(stop, QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)

    def _give(self, passages: list[Passage]) -> None:
        if passages[0].kind == CLUE:
            GiveClue(self._desk, self._target, passages, self).show()
            return
        entry = running.give(self._campaign, self._target, passages[0])
        self._say(f"Read out to {names_in(self._campaign, entry.audience)}: {label_of(passages[0])}")
