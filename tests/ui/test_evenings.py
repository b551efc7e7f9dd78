"""Whole scenes, played with keys and clicks."""

import re

from gmrules.dice import SeededDice
from gmscreen.actions import encounters
from gmscreen.model import turn_order
from gmscreen.ui.panels import exchange as exchange_module
from tests.helpers import AWKWARD_NAME, add, bookmarks, damage, log_text, pdf_text
from tests.ui.driving import (
    activate,
    choose,
    click,
    click_cell,
    dialog_of,
    enter,
    fill,
    named,
    panel,
    pick,
    press,
    write,
)


def export_log(qtbot, window, path, reader="The GM"):
    press("Ctrl+E")
    dialog = dialog_of(window)
    pick(dialog.viewer, reader)
    qtbot.waitUntil(dialog.save.isEnabled, timeout=30_000)
    click(dialog.save)
    dialog.close()
    activate(window)
    return pdf_text(path.read_bytes())


def make_average(window, name):
    press("Ctrl+G")
    enter(name)
    for box in panel(window, "npcs").block.stats.boxes.values():
        fill(box, "4" if window.campaign.game.id == "dawn-guard" else "3")
    return window.desk.selection


def test_a_dawn_guard_evening(qtbot, launch, new_file, file_dialog, tmp_path):
    window = launch(new_file("dawn-guard"))
    hero, foe = make_average(window, AWKWARD_NAME), make_average(window, "Thug Bill")
    press("Ctrl+Shift+L")
    enter("The launderette")
    choose(panel(window, "log").audience, "GM only")
    press("Ctrl+L")
    enter("The dryers are listening")

    tray = panel(window, "dice")
    assert tray.stat_rolls.buttons["loach"].text() == "Loach\n38%"
    fill(tray.real_dice, "2 2")
    click(tray.stat_rolls.buttons["loach"])
    assert tray.result.caption.startswith("Success") and tray.result.total == "4"

    exchange = panel(window, "combat").exchange
    pick(exchange.attacker, "Žofia")
    pick(exchange.defender, "Bill")
    assert [[cell.note for cell in row] for row in exchange.matrix.cells] == [
        ["91/216", "65/216"],
        ["35/216", "25/216"],
    ]
    qtbot.waitUntil(
        lambda: re.search("50%, Thug Bill 37%, both down 13%", exchange.outlook.text()) is not None
    )
    press("Ctrl+J")
    enter("3 4 6 6")
    assert exchange.matrix.lit == (0, 0) and damage(window.campaign, foe) == 7
    enter("6 6 1 1")
    assert exchange.matrix.lit == (1, 1) and exchange.roll_button.text() == "Counter"
    enter("6 5 4 4")
    press("Return")
    assert (damage(window.campaign, hero), damage(window.campaign, foe)) == (8, 18)
    enter("1 2 1 1")

    window = launch()
    exchange = panel(window, "combat").exchange
    assert exchange.matrix.lit == (0, 1) and "Thug Bill takes 3" in exchange.outcome.text()
    press("Ctrl+J")
    enter("pinned to a dryer")
    press("Ctrl+Z", "Return")
    assert damage(window.campaign, foe) == 21

    pdf = file_dialog(tmp_path / "log.pdf")
    text = export_log(qtbot, window, pdf)
    assert re.findall(r"(Hit|Choice|Counter|Bloodbath):", text) == ["Hit", "Counter", "Bloodbath", "Choice"]
    assert (
        f"{AWKWARD_NAME} hits Thug Bill. Thug Bill takes 7 damage (health 33/40)" in text
        and "dryers are listening" in text
    )
    assert "The launderette" in bookmarks(pdf.read_bytes())
    text = export_log(qtbot, window, pdf, "All the players")
    assert "Bloodbath" in text and "listening" not in text and "/40" not in text


def test_a_glorantha_evening(qtbot, launch, new_file, file_dialog, tmp_path):
    window = launch(new_file("glorantha"))
    races = panel(window, "races")
    assert races.table.rowCount() == 25
    fill(races.filter, "claustro")
    click_cell(races.table, 0, 0, double=True)
    assert window.desk.character.sheet.race.name == "Windchild"
    hero = add(window.campaign, AWKWARD_NAME, pc="yes", phs=4, pow=4, primary="Spear")
    foe = add(window.campaign, "Grukka", race="dark troll", phs=3, con=4, pow=2, primary="Mace")

    exchange = panel(window, "combat").exchange
    pick(exchange.attacker, "Žofia")
    pick(exchange.defender, "Grukka")
    assert [side.working.text() for side in exchange.sides] == ["Phs 4 + Spear 3 = 7", "Phs 3 + Mace 3 = 6"]
    assert [cell.chance for cell in exchange.matrix.cells[exchange.matrix.live]] == ["50%", "33%", "", "17%"]
    press("Ctrl+J")
    enter("2")
    assert exchange.matrix.lit == (1, 1) and (
        damage(window.campaign, hero),
        damage(window.campaign, foe),
    ) == (3, 4)
    assert "Iron allergy" in panel(window, "combat").table.cell(1, 3).text()
    click(exchange.aftermath.fates["Fights on"])
    pick(exchange.mode, "Cast a spell")
    click(exchange.roll_button)
    pick(exchange.mode, "Spirit combat")
    pick(exchange.attacker, "Žofia")
    pick(exchange.defender, "Grukka")
    pick(exchange.length, "Until escape")
    assert [cell.note for cell in exchange.matrix.cells[0]] == ["1/2", "1/2", "0", "0"]
    press("Ctrl+J")
    enter("3")

    window = launch()
    assert panel(window, "combat").exchange.roll_button.text() == "Roll the power raise"
    press("Ctrl+J")
    enter("5")
    assert window.campaign.characters[hero].sheet.stats["pow"] == 5
    text = export_log(qtbot, window, file_dialog(tmp_path / "log.pdf"))
    assert re.findall(r"(Wins, wounded|Spell \w+|Destroys|Power raise):", text) == [
        "Wins, wounded",
        "Spell works",
        "Destroys",
        "Power raise",
    ]
    assert f"{AWKWARD_NAME} takes a wound of 3 (wounds 3/7)" in text


def test_four_against_six_by_keyboard_alone(launch, new_file, monkeypatch):
    dice = SeededDice(4)
    monkeypatch.setattr(exchange_module, "dice_from", lambda _: dice)
    window = launch(new_file("dawn-guard"))
    campaign = window.campaign
    for name in "ABCD":
        add(campaign, f"Hero {name}", pc="yes")
    press("Ctrl+Shift+P", "Ctrl+G")
    enter("six cultists")
    press("Ctrl+Shift+A", "Ctrl+J")
    assert [member.party for member in campaign.encounter.members] == [True] * 4 + [False] * 6
    presses, outcomes = [], set()
    while len({campaign.encounter.member(who).party for who in turn_order.standing(campaign)}) == 2:
        keys, logged = [], campaign.log.last_id()
        if not campaign.encounter.pending:
            # The hardest case: never the target on offer, but the last enemy standing.
            side = campaign.encounter.member(turn_order.whose_turn(campaign)).party
            place, target = [
                (n, m.who)
                for n, m in enumerate(campaign.encounter.members)
                if m.party != side and m.who in turn_order.standing(campaign)
            ][-1]
            keys.append(chr(ord("a") + place))
            write(keys[0])
        while campaign.log.last_id() == logged and len(keys) < 9:
            keys.append("Return")
            press("Return")
        result = campaign.log.latest(1)[0].result
        assert keys[0] == "Return" or result.actors[1] == target
        presses.append(len(keys))
        outcomes.add(result.outcome)
    assert len(presses) > 12 and max(presses) <= 3
    assert outcomes == {"hit", "choice", "counter", "bloodbath"}


def test_dawn_guard_trimmings(qtbot, launch, new_file):
    window = launch(new_file("dawn-guard", example=True))
    campaign, combat = window.campaign, panel(window, "combat")
    exchange, coat = combat.exchange, combat.campaign.encounter.members[7].who
    click_cell(combat.table, 4, 0)
    press("F8")
    assert (campaign.characters[coat].track("reality"), campaign.encounter.member(coat).band) == (1, 1)
    assert "Priya Lal speaks plainly of the wet coat" in log_text(campaign, "players")
    click_cell(combat.table, 4, 6)
    press("Left", "Alt+Up")
    assert (
        campaign.encounter.members[3].band == 2
        and campaign.characters[campaign.encounter.members[3].who].name == "Priya Lal"
    )
    fill(combat.by_hand.condition, "dazed -1")
    press("Return", "F6")
    enter("4")
    assert combat.table.cell(3, 2).text() == "26/30" and combat.table.cell(3, 8).text() == "dazed -1"

    pick(exchange.sides[0].kind, "Lynch")
    press("Ctrl+J")
    enter("2 6 6")
    enter("The lights hum")
    assert "Twist: The lights hum" in log_text(campaign)
    enter("6666")
    click(exchange.deal)
    dialog = dialog_of(window)
    fill(dialog.everyone, "1")
    press("Return")
    assert damage(campaign, coat) == 1
    activate(window)
    press("F4")
    dialog = dialog_of(window)
    fill(named(dialog, "Ossuveth: damage"), "9")
    press("Return")
    assert damage(campaign, coat) == 9
    activate(window)
    press("F9")
    qtbot.waitUntil(
        lambda: re.fullmatch(r"Party wins \d+% ± 1, about \d+ exchanges", combat.forecast.text()) is not None,
        timeout=30_000,
    )


def test_a_gloranthan_round_on_the_grid(launch, new_file):
    window = launch(new_file("glorantha"))
    campaign = window.campaign
    ids = [
        add(campaign, name, pc=pc, phs=phs)
        for name, pc, phs in (
            ("Ann", "yes", 3),
            ("Ben", "yes", 2),
            ("Cob", "yes", 4),
            ("X", "no", 4),
            ("Y", "no", 2),
        )
    ]
    encounters.join(campaign, ids)
    press("F7")
    grid = panel(window, "combat").exchange.grid
    assert [[grid.table.cell(y, x).text() for x in range(2)] for y in range(3)] == [
        ["−1", "+1"],
        ["−2", "level"],
        ["level", "+2"],
    ]
    press("Space", "Down", "Space", "Down", "Right", "Space")
    assert grid.table.cell(0, 0).text() == "● level" and "helpers 1" in grid.table.cell(1, 0).toolTip()
    press("Ctrl+J")
    enter("6")
    assert [damage(campaign, who) for who in ids] == [4, 0, 0, 0, 4] and campaign.encounter.round == 2
    press("Ctrl+Z")
    assert not any(damage(campaign, who) for who in ids)


def test_a_helpful_spell_goes_on_the_caster_and_the_beaten_are_left_alone(launch, new_file):
    window = launch(new_file("glorantha"))
    hero = add(window.campaign, "Ann", pc="yes", phs=4, primary="Sword", spells="Bark Shirt")
    foe = add(window.campaign, "Rat")
    encounters.join(window.campaign, [hero, foe])
    exchange = panel(window, "combat").exchange
    pick(exchange.mode, "Cast a spell")
    pick(exchange.spell, "Bark Shirt")
    press("Ctrl+J", "Return")
    assert [condition.modifier for condition in window.campaign.characters[hero].conditions] == [1]
    press("Return", "Return")
    assert damage(window.campaign, foe) == 4 and "No enemy is left" in exchange.panel.notice.text()


def test_an_attack_out_of_turn_does_not_repeat_itself(launch, new_file):
    window = launch(new_file("dawn-guard"))
    campaign = window.campaign
    ids = [add(campaign, name, pc="yes" if name == "Ann" else "no") for name in ("Ann", "Rat", "Bat")]
    encounters.join(campaign, ids)
    press("Ctrl+J")
    enter("1166")
    exchange = panel(window, "combat").exchange
    exchange.pick(0, attacker=True)
    enter("1166")
    assert exchange.attacker.value == ids[1]


def test_half_typed_words_survive_a_restart_and_stay_private(launch, new_file):
    path = new_file("dawn-guard", example=True)
    launch(path)
    press("Ctrl+J")
    enter("6666")
    write("The lights fail")
    press("Ctrl+L")
    write("It was the driver")
    window = launch(path)
    notes = panel(window, "log")
    assert (notes.note.toPlainText(), notes.audience.text()) == ("It was the driver", "GM only")
    press("Ctrl+J", "Return")
    assert "The lights fail" in log_text(window.campaign)


def test_a_spirit_is_fought_in_spirit_and_stays_destroyed(launch, new_file):
    window = launch(new_file("glorantha"))
    campaign = window.campaign
    ids = (
        add(campaign, "Ann", pc="yes", pow=4),
        add(campaign, "Rat"),
        add(campaign, "Wail", spirit="yes", pow=1),
    )
    encounters.join(campaign, ids)
    press("Ctrl+J")
    write("c")
    assert panel(window, "combat").exchange.mode.value == "spirit"
    press("Return", "Return")
    window.menus.actions["rest"].trigger()
    assert campaign.game.sheets.vitals(campaign.characters[ids[2]]).left == 0


def test_rolls_between_exchanges_leave_the_chosen_target_alone(launch, new_file):
    window = launch(new_file("dawn-guard"))
    ids = [add(window.campaign, name, pc="yes" if name == "Ann" else "no") for name in ("Ann", "Rat", "Bat")]
    encounters.join(window.campaign, ids)
    press("Ctrl+J")
    enter("1166")
    write("c")
    press("Ctrl+R", *["Return"] * 6)
    assert panel(window, "combat").exchange.defender.value == ids[2]
