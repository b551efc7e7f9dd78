"""The book on the command line, and on paper."""

import pypdfium2
from pypdfium2 import raw

from tests.helpers import bookmarks, pdf_text


def test_a_page_is_made_linked_renamed_and_kept_from_players(cli, refusal, new_file, tmp_path):
    at = ("-c", new_file("dawn-guard"))
    for name in ("Ann", "Ben"):
        cli("add", *at, name, "pc=yes")
    cli(
        "page",
        *at,
        "Weir",
        "--kind",
        "place",
        "--text",
        "Mine: [[Ann]], [[Eels]].\n\n> [!clue] Mud\n> Fresh.",
    )
    cli("page", *at, "Ann", "--text", "Born at the [[Weir]].")
    page = cli("page", *at, "weir", "--rename", "Dam")
    assert (page["kind"], page["links"], page["backlinks"], page["missing"]) == (
        "place",
        ["Ann"],
        ["Ann"],
        ["Eels"],
    )
    assert cli("page", *at, "Ann")["text"] == "Born at the [[Dam]]."
    unknown = refusal("page", *at, "Dam", "--for", "Ann")
    assert "not found" in unknown and unknown.replace("Dam", "Dum") == refusal(
        "page", *at, "Dum", "--for", "Ann"
    )
    cli("note", *at, "Dusk", "--scene")
    cli("reveal", *at, "Dam", "--clue", "Mud", "--to", "Ann")
    known = cli("page", *at, "Dam", "--for", "Ann")
    assert (known["text"], known["appearances"]) == ("Mud. Fresh.", [{"session": 1, "scene": "Dusk"}])
    assert "not found" in refusal("page", *at, "Dam", "--for", "Ben")
    assert [hit["kind"] for hit in cli("find", *at, "fresh")] == ["place", "log"]
    cli("export", "book", *at, tmp_path / "ann", "--for", "Ann")
    [written] = (tmp_path / "ann").rglob("*.md")
    assert "Fresh." in written.read_text() and "Mine" not in written.read_text()
    assert cli("date", *at, "1999-12-31")["date"] == "Friday 31 December 1999"
    assert cli("date", *at, "+1")["date"] == cli("date", *at)["date"] == "Saturday 1 January 2000"


def test_the_printed_book_has_contents_live_links_and_an_index(cli, new_file, tmp_path):
    at = ("-c", new_file("dawn-guard", example=True))
    assert cli("export", "book", *at, tmp_path / "book.pdf")["warnings"] == []
    data = (tmp_path / "book.pdf").read_bytes()
    assert "The terminus: see Saltley Basin" in pdf_text(data) and "The launderette" in str(bookmarks(data))
    assert raw.FPDFPage_GetAnnotCount(pypdfium2.PdfDocument(data)[1]) > 5
    cli("export", "prep", *at, tmp_path / "prep.md")
    prep = (tmp_path / "prep.md").read_text(encoding="utf-8")
    assert all(words in prep for words in ("Fares, please", "The water rises", "He drove this route"))
