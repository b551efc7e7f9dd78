"""Reading a PDF back as it looks."""

import ctypes

import pypdfium2

from gmscreen.actions import handouts
from gmscreen.documents.export import render
from gmscreen.documents.jobs import Job


def made(campaign, *job, paper="a4", **options):
    return render(campaign, Job(*job, paper=paper, **options), ".pdf")[0]


def handout_pdf(campaign, text, title="T", **options):
    """The PDF and its warnings."""
    handout = handouts.add(campaign, title, text=text)
    return render(campaign, Job("handout", "players", handout=handout.id, paper="a4", **options), ".pdf")


def letters(pdf, page=0):
    """Each letter with its left edge and its baseline."""
    text = pypdfium2.PdfDocument(pdf)[page].get_textpage()
    found = []
    for index in range(text.count_chars()):
        letter = chr(pypdfium2.raw.FPDFText_GetUnicode(text, index))
        if not letter.isspace():
            x, y = ctypes.c_double(), ctypes.c_double()
            pypdfium2.raw.FPDFText_GetCharOrigin(text, index, x, y)
            found.append((letter, x.value, round(y.value)))
    return found


def lines_as_seen(pdf, page=0):
    """From the top, each line's letters from left to right, without spaces."""
    placed = sorted(letters(pdf, page), key=lambda one: one[1])
    heights = sorted({y for _, _, y in placed}, reverse=True)
    return ["".join(letter for letter, _, y in placed if y == height) for height in heights]
