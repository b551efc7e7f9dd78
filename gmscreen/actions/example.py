"""The example campaigns. Each is a script in resources/examples, played through the real actions."""

import tomllib
from typing import Any

import msgspec

from gmrules.dice import TypedDice
from gmrules.random_tables import RandomTable
from gmscreen.actions import (
    campaign_settings,
    characters,
    email_turns,
    encounters,
    exchanges,
    handouts,
    log,
    players,
    random_tables,
)
from gmscreen.actions.book import dates, maps, pages, running
from gmscreen.actions.characters import Newcomer
from gmscreen.model.book import calendars
from gmscreen.model.book.index import Book
from gmscreen.model.book_records import Target
from gmscreen.model.campaign import Campaign
from gmscreen.paths import resource
from gmscreen.storage import pictures


def play_example(campaign: Campaign) -> None:
    script = tomllib.loads(resource("examples", f"{campaign.settings.game}.toml").read_text(encoding="utf-8"))
    campaign_settings.set_title(campaign, script["title"])
    for fields in script["characters"]:
        beside_the_sheet = {key: fields.pop(key) for key in ("player", "known", "number") if key in fields}
        characters.add(campaign, [Newcomer(campaign.game.character(**fields), **beside_the_sheet)])
    for handout in script.get("handouts", ()):
        handouts.add(campaign, **handout)
    random_tables.add(campaign, msgspec.convert(script.get("tables", []), list[RandomTable]))
    if "date" in script:
        campaign.change_settings(day=calendars.day_meant(campaign.settings, script["date"]))
    for page in script["pages"]:
        _write(campaign, page)
    for plan in script.get("maps", ()):
        _draw(campaign, plan)
    for step in script["scene"]:
        _play(campaign, step)
    first = campaign.encounter.id
    encounters.rename(campaign, script["encounters"][0]["name"])
    for index, encounter in enumerate(script["encounters"]):
        if index:
            encounters.prepare(campaign, encounter["name"])
        encounters.join(campaign, [characters.named(campaign, name).id for name in encounter["members"]])
    encounters.switch_to(campaign, first)
    if scene := campaign.pages.get(campaign.settings.scene):
        campaign.change_settings(cast=tuple(running.cast_of(campaign, scene)))
    for name, orders in script.get("orders", {}).items():
        email_turns.set_orders(campaign, players.ensure(campaign, name).id, orders)


def _target(campaign: Campaign, title: str) -> Target:
    book = Book(campaign)
    return book.page(book.named(title)).target


def _write(campaign: Campaign, fields: dict[str, Any]) -> None:
    """Write one of the example's pages. A page with no `kind` belongs to an existing character."""
    title, text, due = fields.pop("title"), fields.pop("text"), fields.pop("due", "")
    if "kind" in fields:
        pages.add(campaign, title)
    target = _target(campaign, title)
    pages.write(campaign, target, text)
    pages.change(campaign, target, **fields)
    dates.set_due(campaign, target, due)


def _draw(campaign: Campaign, fields: dict[str, Any]) -> None:
    picture = resource("examples", fields["picture"]).read_bytes()
    target = pages.add(campaign, fields["title"], "place").target
    maps.set_picture(campaign, target, campaign.pictures.keep(picture), pictures.size_of(picture))
    for name, points in fields["areas"].items():
        maps.set_area(campaign, target, name, [(x, y) for x, y in points])
    for name, (x, y) in fields["pins"].items():
        maps.pin(campaign, target, name, (x, y), reveals=True)
    maps.place_party(campaign, target, (fields["party"][0], fields["party"][1]))


def _play(campaign: Campaign, step: dict[str, Any]) -> None:
    audience = players.audience_named(campaign, step.get("for"))
    dice = TypedDice(step.get("dice", ()))
    dice.typed = False
    if "fight" in step:
        pair = [characters.named(campaign, name) for name in step["fight"]]
        exchanges.play_alone(
            campaign, campaign.game.declare(*pair, **step.get("options", {})), dice, audience
        )
    elif "roll" in step:
        log.roll_dice(campaign, step["roll"], dice, audience, characters.named(campaign, step["who"]).id)
    elif "start" in step:
        running.start_scene(campaign, _target(campaign, step["start"]))
    elif "clue" in step:
        target = _target(campaign, step["page"])
        running.give(campaign, target, running.clue_named(campaign, target, step["clue"]), audience)
    elif "end" in step:
        encounters.end_fight(campaign)
    else:
        log.note(campaign, step.get("scene") or step["note"], audience, is_scene="scene" in step)
