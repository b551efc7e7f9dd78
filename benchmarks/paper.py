"""The log as a PDF, beside ReportLab setting the same paragraphs and doing nothing else."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

from benchmarks import campaigns
from benchmarks.measuring import Row, at_most, medians, timed
from gmscreen.documents import blocks
from gmscreen.documents.composing import compose
from gmscreen.documents.export import export
from gmscreen.documents.jobs import Job
from gmscreen.documents.typesetting import fonts, page_layouts
from gmscreen.documents.typesetting.typeset import Typesetter
from gmscreen.model.opening import open_campaign

_JOB = Job("log", paper="a4")
_SIZE = page_layouts.page_size("a4", "book")
[_BOX] = page_layouts.text_boxes("book", _SIZE)


def _export(source: Path) -> None:
    with open_campaign(source) as campaign:
        export(campaign, _JOB, source.with_suffix(".pdf"))


def _paragraphs(source: Path) -> list[tuple[str, ParagraphStyle]]:
    with open_campaign(source) as campaign:
        document = compose(campaign, _JOB)
    typesetter = Typesetter(document, fonts.Lettering(), *_BOX[2:])
    prose = (block for block in document.blocks if isinstance(block, blocks.Para | blocks.Heading))
    made = (flowable for block in prose for flowable in typesetter.flowables(block))
    return [(flowable.text, flowable.style) for flowable in made if isinstance(flowable, Paragraph)]


def _set_bare(paragraphs: list[tuple[str, ParagraphStyle]], path: Path) -> None:
    template = PageTemplate("page", [Frame(*_BOX, 0, 0, 0, 0)])
    book = BaseDocTemplate(str(path), pagesize=_SIZE, pageTemplates=[template])
    book.build([Paragraph(text, style) for text, style in paragraphs])


def measure(folder: Path) -> Iterator[Row]:
    short, long = (
        campaigns.build(folder / f"log-{entries}.gmscreen", "dawn-guard", entries, entries // 20)
        for entries in (5_000, 50_000)
    )
    bare = partial(_set_bare, _paragraphs(short), folder / "bare.pdf")
    ours, theirs = medians(3, partial(_export, short), bare)
    yield at_most("Log PDF of 5,000 entries, beside bare ReportLab", ours, theirs, 1.5)
    yield at_most("Log PDF of 50,000 entries, beside 5,000", timed(partial(_export, long)), ours, 11)
