"""Every rule and table of the current game, each marked as rule or ruling."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from gmrules.matching import searchable
from gmrules.reference import Topic
from gmscreen.documents.blocks import Block, Grid, Heading, Para, Run
from gmscreen.documents.jobs import Job
from gmscreen.model.changes import Changed
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.base.requests import PanelRequest, ShowRule
from gmscreen.ui.widgets.block_view import BlockView
from gmscreen.ui.widgets.buttons import on_keys
from gmscreen.ui.widgets.grids import PickList
from gmscreen.ui.widgets.inputs import SearchBox
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import row

_LONG_TABLE = 14


def _blocks(topic: Topic, words: list[str]) -> Iterator[Block]:
    yield Heading(topic.title)
    for passage in topic.passages:
        found = bool(words) and all(word in searchable(passage.text) for word in words)
        yield Para(
            (Run(f"{passage.mark}. ", bold=True, aside=passage.mark != "Rule"), Run(passage.text, bold=found))
        )
    if topic.table:
        header, *rows = topic.table
        matching = [own for own in rows if all(word in searchable(" ".join(own)) for word in words)]
        yield Grid((header, *(matching if matching and len(rows) > _LONG_TABLE else rows)))


class Reference(Panel):
    follows = Changed.RULES

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(desk, parent)
        self.search = self.first_focus = SearchBox("Search the rules", "Search the rules and tables")
        self.search.textChanged.connect(self.refresh)
        self.topics = PickList[str]("Topics", self._show, "Nothing matches.")
        self.text = BlockView("The rule")
        on_keys(self.search, "Down Return", self.topics.setFocus)
        key = Label(
            "A rule is what the game's text says. A ruling is our reading where it is silent.",
            "muted",
            wrap=True,
        )
        self.lay_out(self.search, (row((self.topics, 2), (self.text, 5)), 1), key)

    def job_to_print(self) -> Job:
        return Job("screen")

    def refresh(self) -> None:
        words = searchable(self.search.text()).split()
        self._found = {
            t.title: t
            for t in self.campaign.game.wording.reference()
            if all(word in searchable(t.text) for word in words)
        }
        self.topics.offer((title, title) for title in self._found)
        self._show()

    def reveal(self, request: PanelRequest) -> None:
        if isinstance(request, ShowRule):
            self.search.clear()
            self.topics.choose(request.title)
        self.search.setFocus()

    def _show(self) -> None:
        title = self.topics.value
        topic = None if title is None else self._found.get(title)
        self.text.show_blocks(_blocks(topic, searchable(self.search.text()).split()) if topic else ())
