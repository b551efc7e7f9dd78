"""The look before an import: the source beside its result, and the means to read it another way."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from gmrules import UserError
from gmscreen.transfer.source import NO_HEADER, SEPARATORS, Choices, OpenSource, Source, lines_in_words
from gmscreen.transfer.text import ENCODINGS
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.widgets.buttons import button
from gmscreen.ui.widgets.inputs import Choice, TextBox, named
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import Part, column, row
from gmscreen.ui.widgets.source_view import SourceView
from gmscreen.ui.widgets.tab_order import tab_as_laid_out

_HEADER_LINES_OFFERED = 60
_MOST_REMARKS = 200


class ImportPreview(Dialog):
    """The base of the import dialogs. A subclass calls `begin`, and gives `read`, `clear` and `add`."""

    def __init__(self, desk: Desk, parent: QWidget, open_source: OpenSource) -> None:
        first = open_source(Choices())
        super().__init__(parent, f"Import {first.name}", width=1120, height=620)
        self.desk = desk
        self._open_source = open_source
        self.choices = Choices()
        self.faulty_lines = set[int]()
        self.lines = SourceView(self._toggle_line)
        self.encoding = Choice[str]("Encoding", picked=self._reading_changed, letters=13)
        self.separator = Choice[str]("Separator", picked=self._reading_changed, letters=13)
        numbers = range(1, min(len(first.lines), _HEADER_LINES_OFFERED) + 1)
        headers = [(None, "as found"), (NO_HEADER, "none"), *((line, f"line {line}") for line in numbers)]
        self.header = Choice[int | None]("Header", headers, picked=self._reading_changed, letters=6)
        self.encoding.setEnabled(bool(first.encoding))
        self.separator.setEnabled(first.sheets is None)
        self.remarks = TextBox("Guesses and problems", lines=5)
        self.remarks.setReadOnly(True)
        self.confirm = button("Import", self._confirm, look="primary")

    def begin(self, result: Sequence[Part], extras: Sequence[Part] = ()) -> None:
        boxes = (self.encoding, self.separator, self.header)
        reading = row(*(column(Label(box.accessibleName(), "muted"), box) for box in boxes))
        self.lay_out(
            (row((column(reading, (self.lines, 1)), 4), (column(*result), 5)), 1),
            self.remarks,
            self.notice,
            row(*extras, 1, button("Cancel", self.close), self.confirm),
            default=self.confirm,
        )
        self.reread()
        self.confirm.setFocus()

    def read(self, source: Source) -> list[str]:
        """Show the result, enable `confirm` if it can be imported, and return what there is to remark on."""
        raise NotImplementedError

    def clear(self) -> None:
        raise NotImplementedError

    def add(self) -> None:
        raise NotImplementedError

    def reread(self) -> None:
        source = None
        self.faulty_lines = set()
        self.confirm.setEnabled(False)
        try:
            source = self._open_source(self.choices)
            remarks = self.read(source)
        except UserError as error:
            self.clear()
            remarks = [str(error)]
        if source:
            skipped = [line for line in source.skipped if line not in self.choices.left_out]
            remarks += [doubt.guess for doubt in source.doubts]
            remarks += [f"Skipped {lines_in_words(skipped)}."] if skipped else []
        self._offer_readings(source)
        self.lines.show_source(source, self.faulty_lines)
        self.remarks.show_text("\n".join(f"⚠ {remark}" for remark in remarks[:_MOST_REMARKS]))
        self.remarks.setVisible(bool(remarks))
        tab_as_laid_out(self)

    def _offer_readings(self, source: Source | None) -> None:
        encoding = source.encoding if source and not self.choices.encoding else ""
        separator = SEPARATORS.get(source.separator, "") if source and not self.choices.separator else ""
        self.encoding.offer([("", f"as found: {encoding}" if encoding else "as found"), *named(ENCODINGS)])
        self.separator.offer(
            [("", f"as found: {separator}" if separator else "as found"), *SEPARATORS.items()]
        )

    def _reading_changed(self) -> None:
        """Reread with the new encoding, separator or header, dropping the old column choices."""
        self.choices = Choices(
            encoding=self.encoding.chosen,
            separator=self.separator.chosen,
            header=self.header.chosen,
            left_out=self.choices.left_out,
        )
        self.reread()

    def _toggle_line(self, line: int) -> None:
        self.choices = replace(self.choices, left_out=self.choices.left_out ^ {line})
        self.reread()

    def _confirm(self) -> None:
        if self.desk.run(self.add, self.notice.say):
            self.close()
