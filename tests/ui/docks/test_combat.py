"""Turn order, and picking targets."""

from gmrules.dice import SeededDice
from gmscreen.actions import encounters
from gmscreen.model import turn_order
from gmscreen.ui.forms import exchange as exchange_module
from tests.helpers import add
from tests.ui.driving import enter, panel, press, write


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


def test_rolls_between_exchanges_leave_the_chosen_target_alone(launch, new_file):
    window = launch(new_file("dawn-guard"))
    ids = [add(window.campaign, name, pc="yes" if name == "Ann" else "no") for name in ("Ann", "Rat", "Bat")]
    encounters.join(window.campaign, ids)
    press("Ctrl+J")
    enter("1166")
    write("c")
    press("Ctrl+R", *["Return"] * 6)
    assert panel(window, "combat").exchange.defender.value == ids[2]
