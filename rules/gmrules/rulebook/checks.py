"""A rulebook's saves and checks, and the spells, harm and conditions that call for them."""

import re
from itertools import chain

from msgspec.structs import replace

from gmrules.character import TEMPORARY
from gmrules.exchange import Result
from gmrules.game.conflict import (
    Adjustment,
    CalledCheck,
    Casting,
    Power,
)
from gmrules.ids import CharacterId
from gmrules.matching import fold, split_list, words_of
from gmrules.npcs.blocks.attacks import AFFLICTIONS
from gmrules.npcs.blocks.saves import failure_after_a_hit
from gmrules.rulebook import harm
from gmrules.rulebook.characters import Actor
from gmrules.rulebook.formulas import value_of
from gmrules.rulebook.playing import Play, Playing, spell_in
from gmrules.rulebook.questions import (
    EntryQuestion,
    NumberQuestion,
    OptionQuestion,
    questions_of,
    weapon_questions,
)
from gmrules.rulebook.results import PLAY, Kept
from gmrules.rulebook.schema import AMOUNT, Move
from gmrules.rulebook.sheet import RulebookSheet
from gmrules.text import capitalised, joined

_DAMAGE_ASKS = "harm", "spared"  # of a check: what is taken if it fails, and if it passes


def _holding(fighter: Actor, word: str) -> list[str]:
    """Return a character's conditions that have a word in them."""
    return [one.text for one in fighter.conditions if word in words_of(one.text)]


class Checks(Playing):
    def checks(self, fighter: Actor, adjustment: int | None = None) -> dict[str, Play]:
        found, shown = {}, self.adjustment()
        for move in (move for move in self.sheets.book.opening_moves if not move.against):
            adjusted = self._adjusted(move)
            asks: dict[str, int | str] = {}
            if adjusted and shown and adjustment is not None and adjusted.start == shown.usual != adjustment:
                asks[adjusted.key] = adjustment
            play = Play(attacker=fighter.id, move=move.name, asks=asks)
            if not (own := next((one for one in questions_of(self.sheets.book, move) if one.is_own), None)):
                found[move.name] = play
                continue
            for answer in own.offered(self.sheets, [fighter]):
                found.setdefault(
                    f"{move.name}: {answer.short}", replace(play, asks=asks | {own.key: answer.typed})
                )
        return found

    def ways_to_make(self, check: Play, fighter: Actor) -> dict[str, Play]:
        for question in questions_of(self.sheets.book, self.move_named(check.move)):
            if isinstance(question, OptionQuestion):
                return {
                    answer.title: replace(check, asks=check.asks | {question.key: answer.typed})
                    for answer in question.offered(self.sheets, [fighter])
                }
        return {}

    def _adjusted(self, move: Move) -> NumberQuestion | None:
        """Return a move's first question that is a number either side of 0, or else its DC or the like."""
        numbers = [one for one in questions_of(self.sheets.book, move) if isinstance(one, NumberQuestion)]
        signed = (one for one in numbers if one.ask.range[0] < one.start == 0)
        return next(signed, None) or next((one for one in numbers if not one.is_remembered), None)

    def adjustment(self) -> Adjustment | None:
        moves = (move for move in self.sheets.book.opening_moves if not move.against)
        asked = sorted(filter(None, map(self._adjusted, moves)), key=lambda one: one.ask.range[0] >= 0)
        return next((Adjustment(one.title, *one.ask.range, one.start) for one in asked), None)

    def powers_of(self, fighter: Actor) -> list[Power]:
        return harm.powers_of(self.sheets, fighter.sheet)

    def damage_taken(self, fighter: Actor, amount: int, reason: str) -> list[tuple[str, int]] | None:
        moved = harm.taken(self.sheets, fighter, amount, reason).items()
        changes = [change for key, own in moved for change in self.sheets.shielded(fighter, key, own)]
        return changes if self.sheets.book.hurt or self.sheets.book.temporary else None

    def with_damage(self, check: Play, fighter: Actor, amounts: tuple[int, int], reason: str) -> Play | None:
        if not (self.sheets.book.harm and {*_DAMAGE_ASKS} <= self.move_named(check.move).ask.keys()):
            return None
        taken = (
            harm.taken(self.sheets, fighter, one, reason).get(self.sheets.book.harm, 0) for one in amounts
        )
        return replace(check, asks=check.asks | dict(zip(_DAMAGE_ASKS, taken, strict=True)))

    def check_called_for(self, result: Result, attacker: RulebookSheet | None = None) -> CalledCheck | None:
        """Return the check that a weapon names once it has hurt.

        It may be as in "Sting (d4, CON save DC 11)", or as in "Claw (d4, paralysis)".
        """
        if not (result.kind.startswith(PLAY) and result.effects and result.actors[1:]):
            return None
        weapon, _, remarks = " ".join(map(str, Kept.of(result).asks.values())).partition(" (")
        written = f"{attacker.printed}\n{attacker.notes}" if attacker else ""
        for move in (move for move in self.sheets.book.opening_moves if not move.against):
            number = self._adjusted(move)
            words = re.escape(f"{move.name} {number.title}") if number else ""
            if words and (found := re.search(rf"(?i)(\w+) {words} (\d\d?)\b", remarks)):
                title, failure = f"{move.name}: {found[1]}", failure_after_a_hit(written, weapon)
                return CalledCheck(result.actors[1], title, int(found[2]), found[0], failure)
            if number and (peril := self._peril_in(move, remarks.partition(")")[0])):
                title, given = f"{move.name}: {peril}", self.given_by(peril)
                in_words = f"{move.name.lower()} against {peril}"
                return CalledCheck(result.actors[1], title, number.start, in_words, given and f"or {given}")
        return None

    def left_to_the_gm(self, result: Result) -> str:
        if not (result.kind.startswith(PLAY) and result.effects) or self.check_called_for(result):
            return ""
        asks = Kept.of(result).asks
        for question in (one for one in weapon_questions(self.sheets.book) if one.key in asks):
            entry = self.sheets.lists[question.ask.listing].read(str(asks[question.key]))
            if remarks := re.search(r" \((.*[a-z] [a-z].*)\)$", entry.name):
                return f"{capitalised(entry.bare_name)}: {remarks[1]}."
        return ""

    def _peril_in(self, move: Move, remarks: str) -> str:
        """Return the entry of a move's list of saves that a weapon's remarks name, as "poison" does Death."""
        asked = (one for one in questions_of(self.sheets.book, move) if isinstance(one, EntryQuestion))
        readers = [self.sheets.lists[one.ask.listing] for one in asked if one.ask.perils]
        named = (reader.known_as(word) for reader in readers for word in re.findall(r"[^\W\d]{4,}", remarks))
        return next((one.known for one in named if one), "")

    def check_when_hurt(self, fighter: Actor, amount: int) -> tuple[Play, str] | None:
        if not ((rule := self.sheets.book.when_hurt) and _holding(fighter, rule.condition)):
            return None
        number = self._adjusted(self.move_named(rule.move))
        difficulty = value_of(rule.difficulty, {AMOUNT: amount}.__getitem__)
        play = Play(attacker=fighter.id, move=rule.move, asks={number.key: difficulty} if number else {})
        return play, joined(", ", rule.move, f"{number.title} {difficulty}" if number else "")

    def is_called_for_by_harm(self, result: Result) -> bool:
        rule = self.sheets.book.when_hurt
        return rule is not None and result.kind == PLAY + rule.move

    def is_result_of(self, result: Result, declaration: Play) -> bool:
        return (result.kind, result.actors) == (PLAY + declaration.move, declaration.involved)

    def conditions_ended(self, result: Result, fighter: Actor) -> list[str]:
        words, rule = list[str](), self.sheets.book.when_hurt
        if rule and self.is_beaten(fighter):
            words += (rule.condition, *rule.also_ends)
        if (outcome := self._outcome_of(result)) and fighter.id in result.actors:
            side = "ab"[result.actors.index(fighter.id)]
            words += chain(*(split_list(own) for who, own in outcome.ends.items() if who == side))
            words += [Kept.of(result).shakes_off] * (not self._is_a_failure(result))
        just_given = [one.text for _, one in result.conditions]
        ended = [text for word in words for text in _holding(fighter, word) if text not in just_given]
        return ended + [one.text for one in fighter.conditions if one.shape and not fighter.track(TEMPORARY)]

    def _is_a_failure(self, result: Result) -> bool:
        return result.outcome == self.move_named(result.kind.removeprefix(PLAY)).outcomes[-1].id

    def check_again(self, failed: Result, condition: str) -> Play | None:
        powers = self.sheets.book.powers
        word = next((one for one in (powers.saved_again if powers else ()) if one in words_of(condition)), "")
        if not (word and self._outcome_of(failed) and not failed.actors[1:] and self._is_a_failure(failed)):
            return None
        asks = {key: answer for key, answer in Kept.of(failed).asks.items() if key not in _DAMAGE_ASKS}
        return Play(
            attacker=failed.actors[0], move=failed.kind.removeprefix(PLAY), asks=asks, shakes_off=word
        )

    def casting_of(self, fighter: Actor, spell: str) -> Casting:
        return harm.casting_of(self.sheets, fighter.sheet, spell)

    def weapon_of(self, declaration: Play) -> str:
        return spell_in(self.move_named(declaration.move), declaration.asks) if declaration.is_attack else ""

    def weapon_in(self, result: Result) -> str:
        asks = Kept.of(result).asks if result.kind.startswith(PLAY) else {}
        answers = (asks[one.key] for one in weapon_questions(self.sheets.book) if one.key in asks)
        return str(next(answers, "")).partition(" (")[0]

    def extras_in(self, result: Result) -> list[str]:
        powers = self.sheets.book.powers
        if not (powers and result.kind.startswith(PLAY) and result.effects):
            return []
        answers = Kept.of(result).asks.values()
        return [name for names in powers.spends.values() for name in names if name in answers]

    def given_by(self, power: str) -> str:
        conditions = self.sheets.book.powers.inflicts if self.sheets.book.powers else {}
        return next((own for name, own in conditions.items() if fold(name) == fold(power)), "")

    def cost_in_pool(self, power: str, target: Actor) -> int | None:
        pooled = self.sheets.book.powers.pooled if self.sheets.book.powers else {}
        stat = next((own for name, own in pooled.items() if fold(name) == fold(power)), "")
        return max(1, self.sheets.current(target)[stat]) if stat else None

    def is_an_attack(self, power: str, user: Actor) -> bool:
        asked = (one for one in weapon_questions(self.sheets.book) if one.ask.named_in)
        return any(
            fold(own.short) == fold(power) for one in asked for own in one.offered(self.sheets, [user])
        )

    def kept_up_by(self, condition: str) -> str:
        rule, (holding, _, power) = self.sheets.book.when_hurt, condition.partition(" on ")
        return self.given_by(power) if rule and holding == rule.condition else ""

    def at_stake_in(self, check: Play) -> str:
        return check.inflicts or check.shakes_off

    def can_inflict(self, word: str) -> bool:
        own = self.sheets.book.powers.inflicts.values() if self.sheets.book.powers else ()
        return word.lower() in (*own, "die", "dead") or bool(re.fullmatch(AFFLICTIONS, word.lower()))

    def inflicting(self, check: Play, condition: str) -> Play:
        return replace(check, inflicts=condition)

    def left_with_a_choice(self, result: Result) -> list[CharacterId]:
        return [called.who] if (called := self.check_called_for(result)) else []

    def morale(self, fighter: Actor) -> Play | None:
        morale = self.sheets.book.morale
        return Play(attacker=fighter.id, move=morale.move) if morale else None

    def is_helpless(self, fighter: Actor) -> bool:
        return any(_holding(fighter, word) for word in self.sheets.book.helpless)

    def dying_move(self, who: CharacterId) -> Play | None:
        return Play(attacker=who, move=self.sheets.book.dying) if self.sheets.book.dying else None
