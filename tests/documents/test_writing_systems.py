"""Right-to-left and joined scripts, and finding fonts. No test uses the computer's own fonts."""

import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
from bidi import get_display
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont

from gmrules import UserError
from gmscreen.actions import log
from gmscreen.documents.typesetting.fonts import TEXT, Lettering, Look
from gmscreen.documents.typesetting.writing_systems import direction, font_search
from gmscreen.documents.typesetting.writing_systems.clusters import Shaper
from gmscreen.documents.typesetting.writing_systems.font_search import font_folders
from gmscreen.documents.typesetting.writing_systems.shaping import typefaces_in
from gmscreen.paths import resource
from tests.documents.pages import handout_pdf, letters, lines_as_seen, made
from tests.helpers import add, bookmarks, pdf_text

HEBREW = "בשנת 1625 הגיע Gandalf the Grey אל העיר (עם 3 סוסים), ומצא שהשער נעול."
ARABIC = "في عام 1625 وصل John Smith من بعيد ومعه 3 خيول."


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    """The only folder of the system's fonts."""
    folder = tmp_path / "fonts"
    (folder / "deep").mkdir(parents=True)
    monkeypatch.setattr(font_search, "font_folders", lambda _: [folder, tmp_path / "absent"])
    return folder


def font_with(text, width=1000, cubic=False, permissions=0):
    """Every letter is a black box."""
    builder = FontBuilder(1000, isTTF=not cubic)
    names = [".notdef", "box"]
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({ord(letter): "box" for letter in text})
    pen = T2CharStringPen(width, None) if cubic else TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in ((0, 800), (width, 800), (width, 0)):
        pen.lineTo(corner)
    pen.closePath()
    if cubic:
        builder.setupCFF("Box", {}, dict.fromkeys(names, pen.getCharString()), {})
    else:
        builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (width, 0)))
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": "Box", "styleName": "Regular"})
    builder.setupOS2(fsType=permissions)
    builder.setupPost()
    return builder.font


def displayed(text, base="R"):
    """By python-bidi's Rust engine, which we don't use, and which leaves brackets unmirrored."""
    return get_display(text, base_dir=base).replace(" ", "")


def unmirrored(text):
    return text.replace(")", "(")


@pytest.mark.parametrize("text", [HEBREW, ARABIC, "שלום לכם abc (def) שלום לכם", "המחיר 12.5% או 3-4 מטבעות"])
@pytest.mark.parametrize("shape", ["{}", "### {}", "> {}", "| {} |\n|---|"])
def test_right_to_left_text_stands_in_order(guard, text, shape):
    text = " ".join(text.split()[:9]) if "#" in shape else text
    data, warnings = handout_pdf(guard, shape.format(text))
    assert unmirrored(lines_as_seen(data)[1]) == unmirrored(displayed(text)) and not warnings


def test_brackets_face_their_words():
    """A PDF reader turns them back as it copies text, so this looks at what is to be drawn."""
    [passage] = Shaper(Lettering()).shaped_texts([("אב (גד) הו", Look(TEXT, 10))])
    assert "".join(cluster.text for cluster in passage.clusters) == "אב )גד( הו"


def test_a_long_paragraph_wraps_from_the_right_and_over_pages(guard):
    data, _ = handout_pdf(guard, " ".join(f"שלום {number}" for number in range(1_000, 2_000)))
    pages = range(len(pypdfium2.PdfDocument(data)))
    lines = [line for page in pages for line in lines_as_seen(data, page)][1:]
    numbers = [int(part) for line in lines for part in line.split("םולש")[::-1] if part]
    assert numbers == list(range(1_000, 2_000)) and len(pages) > 1
    assert all(78 < x < 517 for _, x, _ in letters(data))


def test_a_right_to_left_line_and_table_start_at_the_right(guard):
    data, _ = handout_pdf(guard, "אב\n\n| ג | ד |\n|---|---|\n| 1 | 2 |")
    assert min(x for letter, x, _ in letters(data) if letter in "אב") > 490
    assert lines_as_seen(data)[2:] == ["דג", "21"]


@pytest.mark.parametrize(
    ("text", "right_to_left"),
    [
        ("אבי hits the rat.", False),
        ("Hit: محمد عبد الرحمن hits אברהם בן דוד hard.", False),
        ("Look: גבוה מאוד ורזה", True),
        (HEBREW, True),
        ("12 + 3", False),
    ],
)
def test_a_name_or_label_does_not_turn_a_sentence_round(text, right_to_left):
    assert direction.is_right_to_left(text) == right_to_left


def test_cards_and_bookmarks_have_hebrew_names(guard):
    add(guard, "אברהם בן דוד")
    data = made(guard, "cards")
    assert lines_as_seen(data)[1] == "דודןבםהרבא" and bookmarks(data) == ["אברהם בן דוד"]


def test_arabic_letters_join():
    path = resource("fonts", "NotoNaskhArabic-Regular.ttf")
    font = TTFont(path)
    # Unicode's own codes for the first, middle and last forms of beh.
    widths = [font["hmtx"][font.getBestCmap()[code]][0] for code in (0xFE91, 0xFE92, 0xFE90)]
    [face] = typefaces_in(path)
    assert [one.advance for one in face.outlines("ببب", True, False)] == widths


def test_hindi_is_set_in_syllables_and_can_be_copied(guard):
    [face] = typefaces_in(resource("fonts", "NotoSerifDevanagari-Regular.ttf"))
    assert [one.text for one in face.outlines("किताब", False, False)] == ["कि", "ता", "ब"]
    data, warnings = handout_pdf(guard, "यह किताब है")
    assert "किताब" in pdf_text(data) and not warnings


def test_text_that_no_font_has_is_named(guard, installed):
    (installed / "broken.ttf").write_bytes(b"not a font")
    font_with("灯台", permissions=2).save(installed / "restricted.ttf")
    font_with("灯台").save(installed / "LastResort.otf")
    data, [warning] = handout_pdf(guard, "灯台 and שלום")
    assert "“灯台”" in warning and "שלום" not in warning and "\ufffd\ufffd" in pdf_text(data)


@pytest.mark.parametrize("kind", ["ttf", "otf", "ttc"])
def test_an_installed_font_is_found_and_drawn(guard, installed, kind):
    font = font_with("灯台", cubic=kind == "otf")
    if kind == "ttc":
        collection = TTCollection()
        collection.fonts = [font_with("ก"), font]
        font = collection
    font.save(installed / "deep" / f"any.{kind.upper()}")
    data, warnings = handout_pdf(guard, "灯台")
    assert "灯台" in pdf_text(data) and not warnings
    _, x, y = letters(data)[1]
    assert pypdfium2.PdfDocument(data)[0].render().to_pil().convert("L").getpixel((x + 4, 842 - y - 4)) < 60


def test_chinese_wraps_without_spaces_and_never_before_a_full_stop(guard, installed):
    font_with("灯台。").save(installed / "any.ttf")
    lines = lines_as_seen(handout_pdf(guard, "灯台。灯。" * 200)[0])[1:]
    assert "".join(lines) == "灯台。灯。" * 200 and len(lines) > 20
    assert not any(line.startswith("。") for line in lines)


def test_the_chosen_font_comes_first_letter_by_letter(guard, installed, tmp_path):
    font_with("灯台").save(installed / "any.ttf")
    font_with("灯", width=3000).save(tmp_path / "wide.ttf")
    data, warnings = handout_pdf(guard, "灯台灯", font=str(tmp_path / "wide.ttf"))
    first, second, third = (x for _, x, _ in letters(data)[1:])
    assert second - first == pytest.approx(3 * (third - second), abs=0.1) and not warnings
    with pytest.raises(UserError, match="can't be used as a font"):
        handout_pdf(guard, "Latin", font=str(guard.path))


def test_each_systems_folders(monkeypatch):
    for name, value in {
        "WINDIR": "/w",
        "LOCALAPPDATA": "/l",
        "XDG_DATA_DIRS": "",
        "XDG_DATA_HOME": "/x",
    }.items():
        monkeypatch.setenv(name, value)
    assert font_folders("win32") == [Path("/w/Fonts"), Path("/l/Microsoft/Windows/Fonts")]
    assert {Path("/System/Library/Fonts"), Path.home() / "Library/Fonts"} < {*font_folders("darwin")}
    assert {Path("/usr/share/fonts"), Path("/x/fonts")} < {*font_folders("linux")}


def test_a_latin_pdf_looks_for_no_fonts(guard, tmp_path):
    log.note(guard, "Žofia → Владимир")
    add(guard, "Łucja", pc="yes")
    script = (
        "import sys; from gmscreen.documents.export import *\n"
        "assert render_file(Path(sys.argv[1]), Job('log'), '.pdf', None)[0]\n"
        "assert not {'bidi', 'gmscreen.documents.typesetting.writing_systems'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, guard.path], check=True)
