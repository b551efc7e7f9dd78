"""Props and maps on paper, by the command line."""

import pypdfium2
import pytest
from PIL import ImageStat

from gmscreen.actions import characters
from gmscreen.documents.export import render
from gmscreen.documents.jobs import Job
from tests.helpers import add, pdf_text, picture

STYLES = ["note", "typed", "clipping", "poster"]


@pytest.fixture
def path(new_file):
    return new_file("glorantha", example=True)


@pytest.fixture
def printed(cli, path, tmp_path):
    def export(what, *options, suffix=".pdf"):
        out = tmp_path / f"out-{len(list(tmp_path.glob('out-*')))}{suffix}"
        cli("export", what, out, "-c", path, *options)
        return out.read_bytes()

    return export


@pytest.mark.parametrize("style", STYLES)
def test_a_blacked_out_word_is_absent_whatever_its_length(cli, path, printed, style):
    def players_copy(secret):
        text = f"Ask for ||{secret}|| at the ~~mill~~ weir."
        cli("handout", "Tip", "--text", text, "--style", style, "--to", "Maelis", "-c", path)
        assert secret.encode() not in printed("handout", "--only", "Tip", "--for", "Maelis", suffix=".md")
        pdf = printed("handout", "--only", "Tip", "--for", "Maelis")
        return pdf_text(pdf), pypdfium2.PdfDocument(pdf)[0].render().to_pil().tobytes()

    words, pixels = players_copy("Zed")
    assert "mill" in words and "~" not in words
    assert players_copy("Zachariah Longname") == (words, pixels)


@pytest.mark.parametrize("style", STYLES)
def test_a_long_prop_keeps_every_word_and_saving_ink_lightens_it(cli, path, printed, style):
    words = [f"word{number}" for number in range(500)]
    cli("handout", "Зелёный", "--text", " ".join(words), "--style", style, "-c", path)
    pdfs = printed("handout", "--only", "Зелёный"), printed("handout", "--only", "Зелёный", "--save-ink")
    assert all(set(words) <= set(pdf_text(pdf).split()) for pdf in pdfs)
    tinted, plain = (
        ImageStat.Stat(pypdfium2.PdfDocument(pdf)[0].render().to_pil().convert("L")) for pdf in pdfs
    )
    assert plain.mean > tinted.mean


def test_props_say_what_the_reader_knows(cli, path, printed):
    caption = "50 wheels for Grukka <alive>"
    wanted = pdf_text(printed("wanted", "--only", "Grukka", "--for", "players", "--caption", caption))
    assert "50 wheels for the toll-keeper <alive>" in wanted and "Grukka" not in wanted
    cli("give", "-", "Harrec", "tracking charm", "--for", "gm", "-c", path)
    cli("give", "-", "Harrec", "3 candles", "-c", path)
    cards = pdf_text(printed("things", "--for", "Harrec")).lower()
    assert "3 candles" in cards and "bark shirt" in cards and "tracking" not in cards
    assert pdf_text(printed("tents")).lower().count("quillow") == 2  # once on each slope


def test_a_map_prints_on_one_page_or_tiled(printed):
    # Three tiles along 1200 pixels are each 400 by 308, so 800 pixels need three rows.
    counts = [
        len(pypdfium2.PdfDocument(printed("map", "--only", "The Heron valley", "--tiles", tiles)))
        for tiles in (1, 3)
    ]
    assert counts == [1, 3 * 3 + 1]  # and the key


def test_a_damaged_picture_or_a_point_off_the_map_is_refused(cli, refusal, path, tmp_path):
    (good := tmp_path / "cave.png").write_bytes(picture((60, 40)))
    (bad := tmp_path / "torn.png").write_bytes(good.read_bytes()[:50])
    assert "torn.png" in refusal("map", "Cave", "--picture", bad, "-c", path)
    cli("map", "Cave", "--picture", good, "-c", path)
    assert "60 by 40" in refusal("map", "Cave", "--pin", "Grukka", "61,5", "-c", path)
    assert "three points" in refusal("map", "Cave", "--area", "Flat", "0,0", "5,5", "9,9", "-c", path)


def test_a_poster_says_why_it_has_no_portrait(new_campaign):
    campaign = new_campaign("dawn-guard")
    who = add(campaign, "Ida Fenn")
    characters.set_portrait(campaign, who, campaign.pictures.keep(picture()))
    [warning] = render(campaign, Job("wanted", "players", only=(who,)), ".pdf")[1]
    assert "portrait is left out" in warning and not render(campaign, Job("wanted", only=(who,)), ".pdf")[1]
