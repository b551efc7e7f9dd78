"""Play by email."""

import email
import email.policy

from PySide6.QtWidgets import QApplication, QFileDialog

from gmrules.dice import SeededDice
from gmscreen.actions import (
    characters,
    corrections,
    email_turns,
    encounters,
    exchanges,
    handouts,
    log,
    presence,
)
from gmscreen.model import entry_kinds
from gmscreen.storage.pictures import SCHEME
from gmscreen.visibility import reports
from tests.helpers import add, log_text, mail, picture
from tests.ui.driving import (
    activate,
    choose,
    click,
    click_cell,
    dialog_of,
    drop,
    enter,
    fill,
    panel,
    pick,
    press,
    write,
)

ANN, BEN, COB = 1, 2, 3


def drafts_in(folder, turn):
    parsed = [
        email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
        for path in sorted(folder.glob(f"Turn {turn},*"))
    ]
    return {one["To"].addresses[0].display_name: one for one in parsed}


def text_of(draft):
    return " ".join(draft.get_body(("plain",)).get_content().split())


def select(editor, words):
    place = next(n for n in range(editor.list.count()) if words in editor.list.item(n).text())
    editor.list.setFocus()
    press("Home", *["Down"] * place)


def test_two_turns_for_three_players_who_split_up(launch, new_file, tmp_path, monkeypatch):
    window = launch(new_file("glorantha"))
    campaign = window.campaign
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    for name in ("Ann", "Ben", "Cob"):
        add(campaign, name, pc="yes")
    troll = add(campaign, "Grukka", alias="the toll-keeper", phs="6")
    press("Ctrl+3")
    turns = panel(window, "turns")
    assert window.docks["combat"].on_view and window.docks["log"].on_view

    def deliver(name, *parts, **more):
        (tmp_path / name).write_bytes(mail(*parts, **more))
        drop(window, tmp_path / name)

    turns.tabs.setCurrentIndex(1)
    fill(turns.details.address, "ann@")
    assert turns.details.fault.isVisible()
    write("example.org")
    assert not turns.details.fault.isVisible()
    turns.tabs.setCurrentIndex(0)
    for _ in range(2):
        deliver("a.eml", "ANN@example.org", "Charge!\n\nOn 1 May, GM wrote:\n> A troll.", key="a1")
    assert turns.orders.toPlainText() == "Charge!" and "1 had been taken" in turns.notice.text()
    deliver("b.eml", "ben@example.org", "Follow Ann.", key="b1")
    turns.strangers.menu().aboutToShow.emit()
    choose(turns.strangers.menu().actions()[-1].menu(), "It is Ben's")
    press("Ctrl+Z")
    choose(turns.strangers, "ben@example.org is Ben")
    click_cell(turns.players, 2, 0)
    QApplication.clipboard().setText("From: cob@example.org\n\nI go upstream.")
    characters.set_fields(campaign, COB, {"address": "cob@example.org"})
    choose(turns.mail, "Paste")
    assert [turns.players.cell(row, 1).text() for row in range(3)] == ["in"] * 3

    presence.set_present(campaign, (ANN, BEN))
    log.note(campaign, "The ford is cold.")
    for seed in range(2):
        exchanges.play_alone(
            campaign,
            campaign.game.declare(campaign.characters[ANN], campaign.characters[troll]),
            SeededDice(seed),
        )
    click_cell(turns.players, 0, 0)
    click_cell(turns.players, 2, 0)
    assert campaign.settings.present == (COB,)
    press("Ctrl+L")
    enter("A heron watches.")
    chart = handouts.add(campaign, "Chart", text=f"![]({SCHEME}{campaign.pictures.keep(picture())})")
    handouts.give(campaign, chart.id, (COB,))

    click_cell(turns.players, 0, 0)
    press("Ctrl+Shift+M")
    dialog = dialog_of(window)
    select(dialog.editor, "ford is cold")
    press("Return")
    write("Grukka sees you shiver.")
    click(dialog.editor.share)
    fill(dialog.editor.closing, "Yours, the GM")
    log.note(campaign, "Night falls.")
    select(dialog.editor, "Night falls")
    press("Alt+Up", "Alt+Up", "Alt+Up")
    fill(dialog.deadline, "Friday")
    click(dialog.save_all)
    first = drafts_in(tmp_path, 1)
    assert "Dear Ann, Night falls. The toll-keeper sees you shiver." in text_of(first["Ann"])
    assert "Dear Ben, The toll-keeper sees you shiver." in text_of(first["Ben"])
    assert text_of(first["Ann"]).endswith("by Friday. Yours, the GM") and "heron" not in text_of(first["Ann"])
    assert "heron" in text_of(first["Cob"]) and "shiver" not in text_of(first["Cob"])
    assert (first["Ann"]["In-Reply-To"], first["Ben"]["To"].addresses[0].addr_spec) == (
        "<a1@example.org>",
        "ben@example.org",
    )
    kinds = [part.get_content_type() for part in first["Cob"].walk() if not part.is_multipart()]
    assert kinds == ["text/plain", "text/html", "image/png", "application/pdf"]
    assert not any("Grukka" in one.get_body(("html",)).get_content() for one in first.values())
    click(dialog.mark_all)
    click(dialog.mark_all)
    dialog.close()

    activate(window)
    deliver("early.eml", "ann@example.org", "Run.", key="a2")
    click(turns.next_turn)
    assert "not resolved for Ann, Ben and Cob" in turns.notice.text()
    click(turns.next_turn)
    assert turns.orders.toPlainText() == "Run." and log_text(campaign).endswith("Turn 2")
    fill(turns.private, "You get away.")
    press("Return")
    click(turns.letters)
    dialog = dialog_of(window)
    click(dialog.save_all)
    second = drafts_in(tmp_path, 2)
    assert "You get away." in text_of(second["Ann"]) and "shiver" not in text_of(second["Ann"])
    assert second["Ann"]["In-Reply-To"] == "<a2@example.org>" and text_of(second["Ann"]).endswith("the GM")
    assert "Nothing new" in text_of(second["Cob"])
    dialog.close()

    activate(window)
    pick(turns.which, "Turn 1")
    assert turns.orders.toPlainText() == "Charge!"
    click(turns.original)
    assert "> A troll." in dialog_of(window).text.toPlainText()
    dialog_of(window).close()
    activate(window)
    press("Ctrl+K")
    enter("you shiver")
    assert "sees you shiver" in dialog_of(window).preview.toPlainText()


def test_a_fight_folds_into_a_paragraph_and_a_pasted_character_gets_a_reply(launch, new_file):
    window = launch(new_file("dawn-guard", example=True))
    press("Ctrl+Shift+M")
    dialog = dialog_of(window)
    before = dialog.editor.list.count()
    select(dialog.editor, "Denny Rourke hits")
    choose(dialog.editor.menu, "Fold")
    assert (
        dialog.editor.list.count() == before - 2 and "fought two Passengers" in dialog.preview.toPlainText()
    )
    dialog.close()
    activate(window)
    QApplication.clipboard().setText("Ida Fenn (porter)\nBody 6, Mind 5, Soul 4")
    press("Ctrl+Shift+V")
    dialog = dialog_of(window)
    click(dialog.reply)
    assert "2 points overspent" in QApplication.clipboard().text()
    click(dialog.confirm)
    sheet = panel(activate(window), "sheet")
    fill(sheet.belongings.what.line, "£12")
    press("Return")
    fill(sheet.belongings.what.line, "5 pounds")
    choose(sheet.belongings.parts, "Gives it to Denny")
    assert sheet.belongings.held.text() == "7 pounds"
    assert log_text(window.campaign, "players").endswith("Ida Fenn gives 5 pounds to Denny Rourke.")


def open_letters(launch, new_file, *notes):
    window = launch(new_file("glorantha"))
    for name in ("Ann", "Ben"):
        add(window.campaign, name, pc="yes")
    entries = [log.note(window.campaign, text) for text in notes]
    press("Ctrl+Shift+M")
    return window.campaign, dialog_of(window), entries


def write_over(dialog, words, prose):
    select(dialog.editor, words)
    press("Return")
    write(prose)


def test_prose_is_kept_when_it_is_left_out_or_set_aside(launch, new_file):
    campaign, dialog, [rain, _] = open_letters(launch, new_file, "Rain.", "Wind.")
    write_over(dialog, "Rain", "It pours.")
    select(dialog.editor, "pours")
    press("Insert")
    write("You shiver.")
    for words in ("It pours.", "You shiver."):
        select(dialog.editor, words)
        press("Delete", "Delete")
        assert words not in dialog.preview.toPlainText() and "Rain" not in dialog.preview.toPlainText()
        press("Backspace")
        assert words in dialog.preview.toPlainText()
    assert not dialog.editor.warning.isVisible()
    corrections.strike(campaign, rain.id)
    assert "pours" not in dialog.preview.toPlainText() and "set aside" in dialog.editor.warning.text()
    click(dialog.mark_all)
    assert "Ann" in dialog.notice.text() and "Ben" not in dialog.notice.text()
    select(dialog.editor, "pours")
    press("Alt+U")
    assert "It pours." in dialog.preview.toPlainText() and not dialog.editor.warning.isVisible()


def test_sharing_over_edits_takes_a_second_press(launch, new_file):
    campaign, dialog, _ = open_letters(launch, new_file, "Rain.")
    pick(dialog.player, "Ben")
    write_over(dialog, "Rain", "Drizzle.")
    pick(dialog.player, "Ann")
    write_over(dialog, "Rain", "It pours.")
    for expected in ("Drizzle.", "It pours."):
        click(dialog.editor.share)
        assert "Ben" in dialog.notice.text()
        assert [line.body for line in reports.report_for(campaign, BEN).lines] == [expected]


def test_a_fold_leaves_out_what_was_left_out(launch, new_file):
    campaign, dialog, _ = open_letters(launch, new_file)
    encounters.join(campaign, [ANN, BEN])
    for seed in range(2):
        declared = campaign.game.declare(campaign.characters[ANN], campaign.characters[BEN])
        exchanges.play_alone(campaign, declared, SeededDice(seed))
    with campaign.action("Test"):
        hidden = log.record(campaign, entry_kinds.Note("A dagger glints."), encounter=campaign.encounter.id)
    select(dialog.editor, "dagger")
    press("Delete", "Alt+O")
    assert dialog.preview.toPlainText().count("Ann and Ben fought.") == 1
    email_turns.mark_sent(campaign, ANN)
    email_turns.begin_next(campaign)
    corrections.amend(campaign, hidden.id, text="A poisoned dagger glints.")
    report = reports.report_for(campaign, ANN)
    assert (report.lines, report.corrections) == ((), ())


def test_a_key_works_out_the_news_once(launch, new_file, monkeypatch):
    _, dialog, _ = open_letters(launch, new_file, "Rain.")
    write_over(dialog, "Rain", "It pours")
    calls, news = [], reports._news
    monkeypatch.setattr(reports, "_news", lambda *given: calls.append(given) or news(*given))
    write("!")
    assert len(calls) == 1 and "It pours!" in dialog.preview.toPlainText()


def test_enter_in_the_deadline_presses_no_button(launch, new_file):
    _, dialog, _ = open_letters(launch, new_file, "Rain.")
    dialog.deadline.setFocus()
    press("Return")
    assert QApplication.activePopupWidget() is None and dialog.isVisible()
