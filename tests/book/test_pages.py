"""Pages, their links, and what the log remembers of them."""

import pytest
from msgspec.structs import replace

from gmrules import UserError
from gmrules.markdown.parser import markdown_parser
from gmscreen.actions import characters, corrections, email_turns, encounters, handouts, knowledge, log
from gmscreen.actions.book import finding, pages, running
from gmscreen.documents.blocks import runs_of
from gmscreen.documents.book.page_body import PageBody
from gmscreen.model.book.index import Book
from gmscreen.model.book.memory import Memory
from gmscreen.model.book.page_text import linked_names
from gmscreen.model.book.passages import passages
from gmscreen.model.records import GM_ONLY
from gmscreen.visibility.gate import view_for
from tests.helpers import add, dump, log_text


def write(campaign, title, text="", kind="note", folder=""):
    target = pages.add(campaign, title, kind, folder).target
    pages.write(campaign, target, text)
    return target


def text_of(campaign, target):
    book = Book(campaign)
    return book.text(book.page(target))


def test_links_are_found_as_markdown_has_them():
    text = "[[A]] [[a|again]] `[[B]]` %% [[C]] %% [[D#Part|d]]\n\n"
    text += "> [!clue] [[E]]\n> [[F]]\n\n|x|\n|-|\n|[[G\\|g]]|"
    assert linked_names(text) == ["A", "D", "E", "F", "G"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("> [!read]\n> One *two*.\nMine.", [("read", "", "One two.")]),
        ("> [!READ]- Cue\n> One\n> [!clue] T\n> Two", [("read", "Cue", "One"), ("clue", "T", "Two")]),
        ("> [!read]\n> One %% mine\n> still mine %% two <!-- mine -->", [("read", "", "One\ntwo")]),
        ("> [!read]\n> One\n> > [!gm] Mine\n> > mine", [("read", "", "One")]),
        ("> [!read]\n> [One](mine.md) ![mine](x.png) ![[Mine]]", [("read", "", "One")]),
        ("> [!read]\n> One\n> > [!gm] Mine\n> still mine\n>\n> Two", [("read", "", "One\nTwo")]),
        ("> [!read|wide]\n> One\n> > [!gm|wide] Mine\n> > mine", [("read", "", "One")]),
        ("> [!read]\n> One\n> [!GM only!] Mine\n> mine", [("read", "", "One")]),
        ("> [!read] My cue\n\n> [!read] My cue\n> ![[map.png]] %% later %%", []),
        ("> [!read]\n> One ~~**mine**~~ two", [("read", "", "One two")]),
        ("> [!read]\n> 3. One\n> - Two", [("read", "", "3. One\n• Two")]),
        ("> [!read]\n> |Ale|2d|\n> |-|-|\n> |Bed|6d|", [("read", "", "Ale · 2d\nBed · 6d")]),
        ("> [!clue] Only a title", [("clue", "", "Only a title")]),
        ("> [!gm]\n> > [!read]\n> > mine\n\n```\n> [!read]\n> mine\n```\n%% \n> [!read]\n> mine", []),
    ],
)
def test_a_passage_holds_only_what_is_marked(guard, text, expected):
    target, book = write(guard, "Mill", text), Book(guard)
    assert [one[:3] for one in book.passages(book.page(target))] == expected


def test_links_survive_every_kind_of_rename_and_its_undo(guard):
    who, handout = add(guard, "Ulf"), handouts.add(guard, "Map")
    encounters.rename(guard, "Brawl")
    source = write(guard, "Notes", "[[Weir|there]] [[ulf#Kin]] [[Map]] [[Brawl]] [[Nowhere]]")
    weir = write(guard, "Weir")
    before = dump(guard)
    pages.rename(guard, weir, "Dam")
    for typed in ("Ul", "", "Nowhere", "Nowhere Man"):
        characters.edit(guard, who, lambda sheet, name=typed: replace(sheet, name=name), run="typing")
    handouts.edit(guard, handout.id, lambda old: replace(old, title="Chart"))
    encounters.rename(guard, "Riot")
    assert text_of(guard, source) == "[[Dam|there]] [[Nowhere Man#Kin]] [[Chart]] [[Riot]] [[Nowhere]]"
    assert Book(guard).backlinks(weir) == [source]
    for _ in range(4):
        guard.undo()
    assert dump(guard) == before


def test_a_new_page_with_an_old_title_takes_no_links(guard):
    weir, source = write(guard, "Weir"), write(guard, "Notes", "[[Weir]]")
    pages.rename(guard, weir, "Dam")
    newcomer = write(guard, "Weir")
    assert (Book(guard).backlinks(weir), Book(guard).backlinks(newcomer)) == ([source], [])


@pytest.mark.parametrize("title", ["weir", "ULF", "a|b", " "])
def test_a_title_that_is_taken_or_cant_be_linked_is_refused(guard, title):
    add(guard, "Ulf")
    write(guard, "Weir")
    with pytest.raises(UserError):
        pages.add(guard, title)


def test_pages_and_folders_keep_the_order_that_they_are_given(guard):
    a, _, c, _ = (write(guard, title, folder=folder) for title, folder in zip("ABCD", "xxxy", strict=True))
    pages.move(guard, c, "x", before=a)
    pages.swap_folders(guard, "x", "y")
    assert [page.title for page in Book(guard).pages()] == ["D", "C", "A", "B"]


def test_a_task_is_ticked_by_its_line(guard):
    target = write(guard, "Jobs", "%% a\nb %%\n- [ ] one\n- [ ] two")
    pages.tick(guard, target, 3)
    assert text_of(guard, target).endswith("- [ ] one\n- [x] two")


def test_appearances_come_from_the_log(guard):
    weir = write(guard, "The Weir", kind="thread")
    log.note(guard, "Planning [[The Weir]].", GM_ONLY)
    log.note(guard, "Dawn", is_scene=True)
    log.note(guard, "They reach [[The Weir|the water]].")
    log.note(guard, "Still at the weir.")
    log.start_session(guard)
    corrections.strike(guard, log.note(guard, "Back to [[The Weir]].").id)
    log.start_session(guard)
    log.note(guard, "Talk of THE WEIR.")
    pages.rename(guard, weir, "The Dam")
    log.start_session(guard)
    log.start_session(guard)
    page = Book(guard).page(weir)
    assert [one[1:] for one in Memory(guard).appearances(page)] == [(1, "Dawn"), (3, "")]
    assert Memory(guard).sessions_neglected(page) == 2
    assert "They reach the water." in log_text(guard, "players") and "Dam" not in log_text(guard, "players")


def test_starting_a_scene_readies_its_encounter_out_of_sight(guard):
    add(guard, "Ann", pc="yes")
    ulf, rat = add(guard, "Ulf"), add(guard, "Rat")
    first, ambush = guard.encounter.id, encounters.prepare(guard, "Ambush").id
    encounters.join(guard, [rat])
    encounters.switch_to(guard, first)
    running.start_scene(guard, write(guard, "At the gate", "[[Ulf]] springs the [[Ambush]].", "scene"))
    assert (guard.encounter.id, guard.encounter.shown, guard.settings.cast) == (ambush, False, (ulf, rat))
    assert log_text(guard, "players") == "Scene: At the gate"


def test_a_journal_holds_what_its_player_was_given_and_no_more(guard):
    ann, ben = (guard.characters[add(guard, name, pc="yes")].player for name in ("Ann", "Ben"))
    vorlag = add(guard, "Vorlag", alias="the guest")
    weir = write(guard, "Weir", "Mine.\n\n> [!clue] Mud\n> [[Vorlag]] left it.\n\n> [!clue] Rope\n> Cut.")
    running.give(guard, weir, running.clue_named(guard, weir, "mud"), (ann,))
    pages.rename(guard, weir, "Vorlag's lair")
    pages.write(guard, weir, "> [!clue] Mud\n> Reworded.\n\n> [!clue] Rope\n> Cut.")
    journal = view_for(guard, ann).journal()
    assert [(one.title, [told.text for told in one.given]) for one in journal.values()] == [
        ("The guest", []),
        ("Weir", ["The guest left it."]),
    ]
    assert view_for(guard, ben).journal() == {}
    assert [(clue.passage.title, list(clue.known_since)) for clue in Memory(guard).clues()] == [
        ("Mud", [ann]),
        ("Rope", []),
    ]
    knowledge.set_known(guard, vorlag, "named", (ann,))
    assert view_for(guard, ann).journal()[weir].given[0].text == "Vorlag left it."


def test_previously_is_the_last_session_as_they_were_told_it(guard):
    ann, _ = (guard.characters[add(guard, name, pc="yes")].player for name in ("Ann", "Ben"))
    for text, audience in (("All saw it.", None), ("Ann saw it.", (ann,)), ("Mine.", GM_ONLY)):
        log.note(guard, text, audience)
    log.start_session(guard)
    log.note(guard, "Tonight.")
    assert [line.story for line in view_for(guard, "present").previously()] == ["All saw it."]
    assert [line.story for line in view_for(guard, ann).previously()] == ["All saw it.", "Ann saw it."]


def test_find_reaches_everything(guard):
    ann = add(guard, "Ann", pc="yes", secret="Fears the heron.")
    target = write(guard, "Weir", "x " * 200 + "A grey Héron waits.", "place")
    handouts.add(guard, "Map", text="Heron, here.")
    encounters.rename(guard, "Heron attack")
    email_turns.set_orders(guard, guard.characters[ann].player, "Follow the heron.")
    log.note(guard, "Dusk", is_scene=True)
    log.note(guard, "A heron cries.")
    hits = {hit.kind: hit for hit in finding.find(guard, "heron")}
    assert set(hits) == {"place", "sheet", "handout", "encounter", "orders", "log"}
    assert "grey Héron" in hits["place"].text and hits["log"].title == "Session 1, Dusk"
    pages.write(guard, target, "Gone.")
    assert "place" not in [hit.kind for hit in finding.find(guard, "heron")]


@pytest.mark.parametrize("code", ["```mermaid\n%% the clans\nA --> B\n```", "Comments go in `%%`."])
def test_a_comment_mark_in_code_hides_nothing(code):
    text = f"{code}\n\n[[Weir]]\n\n> [!read]\n> One %% mine %% two\n\n%%\n> [!read]\n> mine\n%%"
    assert linked_names(text) == ["Weir"]
    assert [one.text for one in passages(text)] == ["One two"]


@pytest.mark.parametrize("label", ["a friend", "a [very] old friend", "a\nfriend"])
def test_a_note_gives_only_a_links_label(guard, label):
    write(guard, "The traitor")
    log.note(guard, f"They meet [[The traitor|{label}]].")
    assert log_text(guard, "players") == f"They meet {label}."


def test_a_key_on_a_long_page_parses_only_its_own_paragraph(monkeypatch):
    text = "````\n```\n\n[[Code]]\n\n````\n\n- a\n\n    [[Listed]]\n\n"
    text += "".join(f"Day {n} at [[Weir]].\n\n" for n in range(200))
    assert linked_names(text) == ["Listed", "Weir"]
    seen, parse = [], markdown_parser().parse
    monkeypatch.setattr(markdown_parser(), "parse", lambda part, env: seen.append(part) or parse(part, env))
    assert linked_names(text.replace("Day 77 ", "Day 77 [[Eels]] ")) == ["Listed", "Weir", "Eels"]
    assert seen == ["Day 77 [[Eels]] at [[Weir]].\n\n"]


def test_a_passages_cue_is_not_read_out(guard):
    door = write(guard, "Door", "> [!read] If they force it\n> It splinters.")
    entry = running.give(guard, door, running.passages_of(guard, door, "read")[0])
    assert (entry.result.said, log_text(guard, "players")) == ("", "It splinters.")


def test_a_quotation_that_players_get_does_not_look_like_an_aside(guard):
    sign = write(guard, "Sign", "> [!read]\n> # Notice\n> > Keep out\n>\n> > [!gm]\n> > Mine")
    blocks = PageBody(Book(guard), Memory(guard), Book(guard).page(sign), on_screen=False).all()
    tinted = [run.text for one in blocks if one.style == "summary" for run in runs_of(one.text)]
    assert "".join(tinted) == "Read aloud\nNotice\nKeep out"
    assert running.passages_of(guard, sign, "read")[0].text == "Notice\nKeep out"


def test_two_clues_with_one_title_are_told_apart(guard):
    add(guard, "Ann", pc="yes")
    weir = write(guard, "Weir", "> [!clue] Mud\n> Here.\n\n> [!clue] Mud\n> There.")
    running.give(guard, weir, running.passages_of(guard, weir, "clue")[0])
    assert [bool(clue.known_since) for clue in Memory(guard).clues()] == [True, False]
