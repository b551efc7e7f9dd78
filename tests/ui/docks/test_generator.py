"""The generator."""

from tests.ui.driving import click, fill, panel, pick, press


def test_the_generator_locks_rerolls_and_finds_an_opponent(qtbot, launch, new_file):
    window = launch(new_file("glorantha"))
    generator = panel(window, "generator")
    pick(generator.choices["race"], "Duck")
    pick(generator.choices["rank"], "4")
    fill(generator.seed, "7")
    press("Return", "Return")
    first, second = (character.sheet for character in window.campaign.roster())
    assert first == second and (first.race.name, first.rank) == ("Duck", 4)
    fill(generator.seed, "8")
    click(generator.locks["name"])
    click(generator.locks["stats"])
    click(generator.reroll)
    new = window.desk.character.sheet
    assert (new.name, new.stats) == (first.name, first.stats) and new.want != first.want
    click(generator.find_opponent)
    qtbot.waitUntil(lambda: "beats 50.0% of the time" in generator.reached.text(), timeout=30_000)
