"""Putting a character in a creature's shape, as wild shape and polymorph do."""

from gmrules import UserError
from gmrules.character import TEMPORARY, Condition, Shape
from gmrules.content import Faculty
from gmrules.errors import quoted
from gmrules.exchange import Effect
from gmrules.generation import Randomness
from gmrules.ids import CharacterId
from gmrules.npcs import making
from gmrules.npcs.words import ARTICLE
from gmscreen.actions import health, log, npcs
from gmscreen.model import entry_kinds
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import GM_ONLY

_OF_THE_BODY: tuple[Faculty, ...] = ("strength", "speed", "health")


def take(campaign: Campaign, who: CharacterId, creature: str) -> None:
    """Give a character a creature's body and attacks, and its hit points as temporary ones."""
    game, name = campaign.game, ARTICLE.sub("", creature.lower())
    order, *others = npcs.read(campaign, f"a {name}")
    if others or order.unknown or order.place or not (order.is_creature or order.template):
        raise UserError(f"{quoted(name)} is no creature that this campaign knows. Import or paste it first.")
    templates = {one.sheet.name: one.sheet for one in campaign.templates}
    beast = next(making.make(game, order, Randomness(0), templates)).sheet
    keys = {"ac", *map(game.generator.stat_for, _OF_THE_BODY)} & beast.stats.keys()
    stats = tuple((key, beast.stats[key]) for key in sorted(keys))
    shape = Shape(stats, game.sheets.things_listed(beast), game.sheets.capacity(beast))
    with campaign.action(f"Take the shape of {creature}"):
        if campaign.characters[who].shape:
            give_up(campaign, who)
        gain = Effect(who, TEMPORARY, shape.points - campaign.characters[who].track(TEMPORARY))
        log.record(campaign, entry_kinds.Adjusted(who, (gain,)), GM_ONLY)
        health.add_condition(campaign, who, Condition(f"in {name} form", shape=shape))
        if (model := order.template or order.built_on or "a usual beast").lower() != name:
            log.note(campaign, f"No {name} is listed, so its numbers are built on {model}.", GM_ONLY)


def give_up(campaign: Campaign, who: CharacterId) -> None:
    character = campaign.characters[who]
    if not character.shape:
        raise UserError(f"{character.name} is in their own shape already.")
    health.remove_condition(campaign, who, next(one.text for one in character.conditions if one.shape))
