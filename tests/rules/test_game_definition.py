"""A game made at run time, from only the parts that have no default."""

from fractions import Fraction

import pytest

from gmrules import UserError
from gmrules.character import Description, Fighter, Sheet
from gmrules.dice import SeededDice
from gmrules.exchange import Declaration, Result, Step
from gmrules.game import Game, GameDefinition
from gmrules.game.conflict import ConflictRules
from gmrules.game.definition import Parts
from gmrules.game.fields import Fields
from gmrules.game.generator import Generator
from gmrules.game.sheets import SheetRules
from gmrules.game.wording import Wording
from gmrules.glorantha import magic
from gmrules.glorantha.content import BattleSpell
from gmrules.glorantha.declaration import Conflict
from gmscreen.model.game_setup import build_game


class Sheets(SheetRules):
    def blank(self, name):
        return Sheet(name=name, stats={"grit": 3})

    def capacity(self, sheet):
        return 2 * sheet.stats["grit"]


class Makes(Generator):
    def invent(self, request, randomness, keep, held):
        return self.sheets.blank(request.name or "Someone")


class Words(Wording):
    def describe(self, fighter):
        return Description("", (), (), ())


class RollUnder(ConflictRules):
    def declare(self, attacker, defender, **options):
        return Declaration(attacker=attacker.id, defender=defender.id)

    def resolve(self, declaration, fighters, dice):
        hits = dice.roll(8) <= fighters[declaration.attacker].sheet.stats["grit"]
        return Step(Result("blow", "hit" if hits else "miss"))

    def blows(self, attacker, defender):
        return []


def test_the_defaults_are_enough_for_a_small_game():
    definition = GameDefinition(
        id="grit",
        title="Grit",
        stat_names={"grit": "Grit"},
        sheet_type=Sheet,
        declaration_type=Declaration,
        parts=Parts(Sheets, Fields, Makes, Words, RollUnder),
    )
    game = Game(definition)
    pair = {1: Fighter(1, game.character("Ann", grit=5), {"damage": 4}), 2: Fighter(2, game.character("Bo"))}
    assert game.chances(game.declare(pair[1], pair[2]), pair) == {
        "hit": Fraction(5, 8),
        "miss": Fraction(3, 8),
    }
    assert game.wording.health_words(pair[1]) == "health 6/10"
    assert game.fields.as_json(pair[1])["points"] == 5


def test_a_spirit_has_no_body_and_battle_magic_takes_no_sacrifice():
    game = build_game("glorantha")
    pair = {1: Fighter(1, game.character("Ann")), 2: Fighter(2, game.character("Wail", spirit="yes"))}
    with pytest.raises(UserError, match="no body"):
        game.resolve(Conflict(attacker=1, defender=2), pair, SeededDice(1))
    with pytest.raises(UserError, match="Only rune magic"):
        magic.gain(pair[1], game.content.find(BattleSpell, "Bark Shirt"), "sacrifice")
