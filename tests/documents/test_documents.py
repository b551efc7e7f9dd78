import re

import pypdfium2
import pytest
from markdown_it import MarkdownIt

from gmrules import UserError
from gmscreen.actions import campaign_settings, characters, encounters, handouts, health, log
from gmscreen.documents.catalogue import DOCUMENTS
from gmscreen.documents.export import export, render
from gmscreen.documents.jobs import Job, local_paper
from gmscreen.documents.typesetting import pdf
from tests.documents.pages import made
from tests.helpers import AWKWARD_NAME, add, bookmarks, fight, pdf_text, picture

MANY_WORDS = " ".join(f"w{n}x" for n in range(1_500))


def assert_nothing_is_cut_off(data):
    assert set(re.findall(r"w\d+x", pdf_text(data))) == set(MANY_WORDS.split())
    for page in pypdfium2.PdfDocument(data):
        text = page.get_textpage()
        for left, bottom, right, top in (text.get_rect(n) for n in range(text.count_rects())):
            assert 10 < left <= right < page.get_width() - 10 and 10 < bottom <= top < page.get_height() - 10


@pytest.mark.parametrize("game", ["dawn-guard", "glorantha"])
@pytest.mark.parametrize(("paper", "size"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_every_kind_of_page_with_only_embedded_fonts(new_campaign, game, paper, size):
    campaign = new_campaign(game, example=True)
    characters.set_portrait(campaign, 5, campaign.pictures.keep(picture()))
    with_pictures = set()
    for what in DOCUMENTS.keys() - {"wanted", "map"}:
        data = made(campaign, what, 1 if what == "report" else "gm", handout=1, paper=paper)
        assert (
            sorted(map(round, pypdfium2.PdfDocument(data)[0].get_size())) == size and len(pdf_text(data)) > 80
        )
        fonts = {name for name in re.findall(rb"/BaseFont /(\S+)", data) if b"+" not in name}
        assert fonts == ({b"Helvetica"} if what == "form" else set()), what  # fields can have no other
        with_pictures |= {what} if b"/Subtype /Image" in data else set()
    assert with_pictures == {
        "sheets",
        "cards",
        "book",
        "report",
        "log",
    }  # the portrait, and the example's map


@pytest.mark.parametrize(
    "text", [AWKWARD_NAME, "Ἀθηνᾶ ǅ Ḿ ѯ Ӂ", "<img src='/etc/passwd'/> &amp; <b>", "a → b ≥ c"]
)
def test_text_prints_as_typed(guard, text):
    add(guard, text, pc="yes")
    log.note(guard, text)
    data, warnings = render(guard, Job("log"), ".pdf")
    assert pdf_text(data).count(text) == 4 and not warnings
    html = MarkdownIt().render(render(guard, Job("log"), ".md")[0].decode())
    assert f"<p>{text.replace('&', '&amp;').replace('<', '&lt;').replace('>', '&gt;')}</p>" in html


@pytest.mark.parametrize("style", ["plain", "letter", "parchment", "postcard"])
@pytest.mark.parametrize("shape", ["{}", "# {}", "| a | b |\n|---|---|\n| {} | c |", "> - {}"])
def test_long_handouts_flow_on(guard, style, shape):
    handouts.add(guard, "T" * 200, text=shape.format(MANY_WORDS), style=style)
    assert_nothing_is_cut_off(made(guard, "handout", "gm", handout=1))


@pytest.mark.parametrize("what", ["sheets", "cards", "log"])
def test_long_text_is_never_cut_off(guard, what):
    who = add(guard, "W" * 200, notes=MANY_WORDS, health=1000)
    characters.set_portrait(guard, who, guard.pictures.keep(picture((900, 3000))))
    campaign_settings.set_title(guard, "Title " * 33)
    log.note(guard, MANY_WORDS, is_scene=True)
    log.note(guard, "x" * 5_000)
    assert_nothing_is_cut_off(made(guard, what))


def test_a_handout_loads_nothing_from_outside(guard, tmp_path):
    (tmp_path / "p.png").write_bytes(picture())
    handouts.add(guard, "H", text=f'![map]({tmp_path / "p.png"}) <img src="{tmp_path / "p.png"}">')
    data = made(guard, "handout", "gm", handout=1)
    assert b"/Subtype /Image" not in data and "[map] <img src=" in pdf_text(data)


def test_a_fight_folds_into_a_summary(guard):
    ann, rat = add(guard, "Ann", pc="yes"), add(guard, "Rat", kind="minion")
    fight(guard, rat, ann, 1, 2, 6, 6)
    fight(guard, ann, rat, 2, 2, 6, 6)
    fight(guard, ann, rat, 4, 4, 6, 6)
    encounters.end_fight(guard)
    text = render(guard, Job("log", "players", summarise=True), ".txt")[0].decode()
    assert "Ann beat Rat." in text and "Ann hits Rat, who takes 8 damage and is down." in text
    assert "Tarentino" not in text


def test_one_session_with_the_cast_as_it_stood_then(guard):
    ann = add(guard, "Ann", pc="yes")
    health.adjust(guard, ann, 5)
    log.start_session(guard, "Later")
    health.adjust(guard, ann, 9)
    text = pdf_text(made(guard, "log", "gm", 1))
    assert "Health 35/40" in text and "26/40" not in text and "Later" not in text


def test_a_long_log_has_contents_with_the_right_pages(guard):
    with guard.action("Many"):
        for number in range(8):
            log.note(guard, f"Scene {number}", is_scene=True)
            log.note(guard, "word " * 500)
    data = made(guard, "log")
    document = pypdfium2.PdfDocument(data)
    pages = {mark.get_title(): mark.get_dest().get_index() + 1 for mark in document.get_toc()}
    assert pages["Scene 7"] > 3 and bookmarks(data)[1:3] == ["Session 1", "Scene 0"]
    assert all(f"Scene {n} {pages[f'Scene {n}']}" in pdf_text(data) for n in range(8))


def test_the_screen_follows_the_house_rules(runes):
    campaign_settings.set_rule(runes, "narrow", "separate")
    assert "2–4 wins wounded" in pdf_text(made(runes, "screen"))


def test_a_failed_export_leaves_the_old_file(guard, tmp_path, monkeypatch):
    (tmp_path / "log.pdf").write_bytes(b"the good one")

    def fail(document, file, *_):
        file.write(b"half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(pdf, "write_pdf", fail)
    with pytest.raises(UserError, match="disk is full"):
        export(guard, Job("log"), tmp_path / "log.pdf")
    assert (tmp_path / "log.pdf").read_bytes() == b"the good one" and not list(tmp_path.glob(".*"))


@pytest.mark.parametrize(("locale", "paper"), [("en_US.UTF-8", "letter"), ("en_GB.UTF-8", "a4"), ("C", "a4")])
def test_paper_defaults_by_locale(monkeypatch, locale, paper):
    monkeypatch.setenv("LC_ALL", locale)
    assert local_paper() == paper


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_no_page_is_spent_on_a_few_stray_lines(new_campaign, paper):
    campaign = new_campaign("glorantha", example=True)
    sheets, screen = (
        pypdfium2.PdfDocument(render(campaign, Job(what, paper=paper), ".pdf")[0])
        for what in ("sheets", "screen")
    )
    assert (len(sheets), len(screen)) == (len(campaign.roster()), 2)


def test_a_note_does_not_cut_a_fight_in_two_and_damage_by_hand_is_no_exchange(guard):
    ann, rat = add(guard, "Ann", pc="yes"), add(guard, "Rat")
    encounters.join(guard, [ann, rat])
    fight(guard, rat, ann, 1, 2, 6, 6)
    health.adjust(guard, ann, 2)
    log.note(guard, "It rains.")
    fight(guard, ann, rat, 2, 2, 6, 6)
    fight(guard, ann, rat, 2, 2, 6, 6)
    log.note(guard, "They go home.")
    text = render(guard, Job("log", "players", summarise=True), ".txt")[0].decode()
    assert text.index("The fight") < text.index("It rains.") < text.index("They go home.")
    assert text.count("The fight") == 1


def test_an_encounter_with_no_harm_keeps_its_order(guard):
    encounters.join(guard, [ann := add(guard, "Ann", pc="yes")])
    encounters.move(guard, ann, 1)
    log.note(guard, "It rains.")
    encounters.move(guard, ann, 2)
    text = render(guard, Job("log", "players", summarise=True), ".txt")[0].decode()
    assert text.index("to Touch") < text.index("It rains.") < text.index("to Whites")
