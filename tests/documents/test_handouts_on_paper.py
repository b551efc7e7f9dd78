"""Handouts inside the log, their links, and their tables."""

import re

import pypdfium2
import pytest

from gmscreen.actions import handouts, log
from gmscreen.documents.export import file_stem, render
from gmscreen.documents.jobs import Job
from gmscreen.model.records import EVERYONE, GM_ONLY
from tests.documents.pages import handout_pdf, letters, made
from tests.helpers import add, bookmarks, pdf_text, picture

ANN, BEN = 1, 2


@pytest.fixture
def party(guard):
    add(guard, "Ann", pc="yes")
    add(guard, "Ben", pc="yes")
    add(guard, "Wenna Grist", alias="the pedlar")
    return guard


def addresses(pdf):
    return {found.decode() for found in re.findall(rb"/URI \((.*?)\)", pdf)}


def test_a_handout_is_in_the_log_of_those_who_were_given_it(party):
    text = f"# Terms\n\nAsk Wenna Grist.\n\n![](picture:{party.pictures.keep(picture())})"
    handout = handouts.add(party, "Note", text=text, back="Burn this.").id
    handouts.give(party, handout, (ANN,))
    own = made(party, "log", ANN)
    assert "Ask the pedlar." in pdf_text(own) and "Burn this." in pdf_text(own) and b"/Subtype /Image" in own
    assert "Terms" not in bookmarks(own) and "Wenna" not in pdf_text(own)
    assert not any("Ask" in pdf_text(made(party, "log", other)) for other in (BEN, "players"))
    handouts.give(party, handout, (ANN, BEN))
    assert pdf_text(made(party, "log")).count("Ask Wenna Grist.") == 1
    handouts.give(party, handout, GM_ONLY)
    assert "Ask" not in pdf_text(made(party, "log", ANN))
    handouts.delete(party, handout)
    assert "Handout: Note" in pdf_text(made(party, "log"))


def test_a_letter_has_its_handout_once_where_it_was_given(party):
    handouts.give(party, handouts.add(party, "Note", text="Come alone.").id, EVERYONE)
    log.note(party, "Later it rains.")
    text = pdf_text(made(party, "report", ANN))
    assert "Handout: Note Come alone. Later it rains." in text and text.count("Note") == 1


@pytest.mark.parametrize("shape", ["{}", "| a | b |\n|---|---|\n| {} | c |", "- {}", "שלום {}"])
def test_a_long_handout_flows_on_in_the_log(party, shape):
    words = [f"w{n}x" for n in range(1_500)]
    handouts.give(party, handouts.add(party, "Long", text=shape.format(" ".join(words))).id, EVERYONE)
    assert re.findall(r"w\d+x", pdf_text(made(party, "log"))) == words


@pytest.mark.parametrize("shape", ["{}", "שלום {}", "| a |\n|---|\n| {} |"])
def test_a_link_keeps_its_address(guard, shape):
    links = "[map](https://example.org/a?b=1&c=2) <https://example.org/z> [run](ms-word:x)"
    data, _ = handout_pdf(guard, shape.format(links))
    text = pdf_text(data)
    assert (
        "(https://example.org/a?b=1&c=2)" in text and text.count("example.org/z") == 1 and "ms-word" in text
    )
    assert addresses(data) == {"https://example.org/a?b=1&c=2", "https://example.org/z"}
    assert b"https://example.org/a?b=1&c=2" in render(guard, Job("handout", "gm", handout=1), ".txt")[0]


@pytest.mark.parametrize("name", ["Wenna_Grist", "wenna-grist", "Wenna%20Grist", "WennaGrist", "%57enna"])
@pytest.mark.parametrize("shape", ["See [her]({}).", "See [her][1].\n\n[1]: {}"])
def test_an_address_that_spells_a_secret_name_is_dropped(party, name, shape):
    text = "[Map](https://example.org/map) " + shape.format(f"https://example.org/{name}")
    handouts.give(party, handouts.add(party, "Note", text=text).id, EVERYONE)
    data = made(party, "handout", ANN, handout=1)
    assert pdf_text(data).endswith("See her.") and addresses(data) == {"https://example.org/map"}
    assert len(addresses(made(party, "handout", "gm", handout=1))) == 2


@pytest.mark.parametrize("count", [6, 7, 12, 40])
def test_a_wide_table_chops_no_word(guard, count):
    heads = [f"Constitution{n}" for n in range(count)]
    rows = (["Who", *heads], ["---"] * (count + 1), ["Bartholomew", *["most extraordinary"] * count])
    data, _ = handout_pdf(guard, "\n".join("|".join(row) for row in rows))
    words = pdf_text(data).split()
    assert set(words) == {"T", "Who", "Bartholomew", "most", "extraordinary", *heads}
    assert words.count("extraordinary") == count and max(x for _, x, _ in letters(data)) < 517


def test_a_long_table_starts_under_its_heading(guard):
    data, _ = handout_pdf(guard, "Before.\n\n## Prices\n\n| a |\n|---|\n" + "| row |\n" * 60)
    assert "row" in pypdfium2.PdfDocument(data)[0].get_textpage().get_text_range()


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("a/b: c?", "a b c"),
        ("CON", "CON_"),
        ("nul.txt", "nul_.txt"),
        ("...", "Untitled"),
        ("é" * 150, "é" * 90),
    ],
)
def test_a_title_makes_a_safe_file_name(guard, title, stem):
    assert file_stem(guard, Job("handout", "gm", handout=handouts.add(guard, title).id)) == stem


def test_previously_has_scenes_and_how_things_stand(new_campaign):
    data = made(new_campaign("dawn-guard", example=True), "previously", "players")
    assert bookmarks(data)[-2:] == ["All change", "How things stand"] and "Ossuveth" not in pdf_text(data)
