"""Whose copy a document is."""

import pypdfium2
import pytest

from gmscreen.actions import handouts
from gmscreen.documents.catalogue import DOCUMENTS
from gmscreen.documents.export import render
from gmscreen.documents.jobs import Job
from gmscreen.model.book.index import Book
from tests.helpers import pdf_text, picture


def test_what_is_made_to_be_handed_out_is_the_players_copy(cli, new_file, tmp_path):
    path, out = new_file("dawn-guard"), tmp_path / "out.pdf"
    (plan := tmp_path / "plan.png").write_bytes(picture())
    cli("add", "-c", path, "Ossuveth", "alias=the wet coat")
    cli("add", "-c", path, "Mara", "pc=yes")
    cli("give", "-c", path, "-", "Mara", "amulet %%of Ossuveth%%")
    cli("handout", "-c", path, "Note", "--text", "Ossuveth waits at ||Ossuveth Halt||")
    cli("map", "-c", path, "Plan", "--picture", plan, "--pin", "Ossuveth", "5,5")
    for what, only in (
        ("wanted", "Ossuveth"),
        ("tents", "Ossuveth"),
        ("handout", "Note"),
        ("map", "Plan"),
        ("things", "Mara"),
    ):
        cli("export", what, "-c", path, out, "--only", only)
        assert "ossuveth" not in pdf_text(out.read_bytes()).lower() and "GM's copy" not in pdf_text(
            out.read_bytes()
        )
        cli("export", what, "-c", path, out, "--only", only, "--for", "gm")
        assert "ossuveth" in pdf_text(out.read_bytes()).lower()
    cli("export", "handout", "-c", path, out, "--only", "Note", "--for", "Mara")  # though it wasn't given
    assert "The wet coat waits" in pdf_text(out.read_bytes())


@pytest.mark.parametrize("what", sorted(DOCUMENTS.keys() - {"blank", "form", "report"}))
def test_every_page_of_a_gms_copy_says_so(new_campaign, what):
    campaign = new_campaign("glorantha", example=True)
    handout = handouts.add(campaign, "Long", text="Words.\n\n" * 150, style="parchment")
    job = Job(
        what,
        handout=handout.id,
        map=Book(campaign).maps()[0].id,
        only=(1, 2) if what == "wanted" else None,
        tiles=2,
    )
    pages = pypdfium2.PdfDocument(render(campaign, job, ".pdf")[0])
    assert all("GM's copy" in page.get_textpage().get_text_range() for page in pages)
    for suffix in () if what == "map" else (".md", ".txt", ".html"):
        assert b"s copy: not for players" in render(campaign, job, suffix)[0]
