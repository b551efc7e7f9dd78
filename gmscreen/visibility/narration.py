"""Putting a log entry into words, with only what its reader may know."""

from gmrules import belongings
from gmrules.character import DAMAGE, Vitals
from gmrules.dice.checks import VERDICTS
from gmrules.exchange import STAT, Effect, Side
from gmrules.game.wording import Phrase
from gmrules.text import capitalised, first_few, joined, listed
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import AnyCharacter, Audience, Entry, EntryKind, Rolled
from gmscreen.visibility.readers import Reader
from gmscreen.visibility.views import Harm, Line

# Kinds of entry that every game has: a title, and a sentence. {said} is public; {subject} may not be.
_PHRASES: dict[str, Phrase] = {
    EntryKind.NOTE: Phrase("", ""),
    EntryKind.SCENE: Phrase("Scene", ""),
    EntryKind.HANDOUT: Phrase("Handout", "{said}"),
    EntryKind.READ_OUT: Phrase("", ""),
    EntryKind.CLUE: Phrase("Clue", "{said}"),
    EntryKind.DATE: Phrase("", "It is {said}."),
    EntryKind.TURN: Phrase("", ""),
    EntryKind.DUE: Phrase("Due", "{said}"),
    EntryKind.ADJUST: Phrase("", ""),
    EntryKind.ADVANCE: Phrase("Advancement", ""),
    EntryKind.CONDITION: Phrase("", "{a}: {said}."),
    EntryKind.RECOVERED: Phrase("", "{a}: no longer {said}."),
    EntryKind.MOVE: Phrase("", "{a} moves to {said}."),
    EntryKind.CLOCK: Phrase("", "{said}"),
    EntryKind.HOUSE_RULE: Phrase("House rule", "{said}"),
    EntryKind.REST: Phrase("Rest", "Everyone rests."),
    EntryKind.FIGHT_START: Phrase("", "A fight begins."),
    EntryKind.FIGHT_END: Phrase("", "The fight is over."),
    EntryKind.REVEAL: Phrase("Revealed", "{said} is {a}."),
    EntryKind.CALLED_OFF: Phrase("Called off", "The exchange between {a} and {b} is called off."),
    EntryKind.STRIKE: Phrase("Struck out", "The entry above no longer counts."),
}
_FACES_SHOWN = 60


def audience_words(campaign: Campaign, audience: Audience) -> str:
    if audience is None:
        return "Everyone"
    names = [player.name for player in campaign.players_in(audience)]
    return f"For {', '.join(names)}" if names else "GM only"


def narrate(reader: Reader, entry: Entry) -> Line | None:
    """None if the reader may not know that it happened at all."""
    void = entry.superseded or entry.kind == EntryKind.STRIKE
    if not reader.is_gm and (void or not reader.admits(entry.audience)):
        return None
    involved = [reader.campaign.characters[who] for who in entry.involved]
    seen = [character for character in involved if reader.sees(character)]
    if involved and not seen and entry.kind != EntryKind.REST:
        return None
    if entry.kind == EntryKind.REVEAL and not all(map(reader.knows_name, involved)):
        return None  # it has been taken back since
    return _Narrator(reader, entry).line(seen, void)


def faces_shown(reader: Reader, entry: Entry) -> tuple[tuple[str, int, bool], ...]:
    """The dice that the reader's line tells of: each one's name, its value, and whether it was kept."""
    if entry.rolled:
        return () if entry.kind == EntryKind.TABLE else entry.rolled.faces[:_FACES_SHOWN]
    values = [face for side in entry.result.sides for face in side.faces]
    if _Narrator(reader, entry).may_see_the_die():
        values += entry.result.faces
    return tuple(("", value, True) for value in values[:_FACES_SHOWN])


class _Narrator:
    def __init__(self, reader: Reader, entry: Entry) -> None:
        self.reader, self.entry, self.result = reader, entry, entry.result
        self.game, self.characters = reader.game, reader.campaign.characters
        self.actors = [self.characters[who] for who in entry.result.actors]

    def _words(self, text: str) -> str:
        return self.reader.words(text, self.entry)

    def line(self, seen: list[AnyCharacter], void: bool) -> Line:
        entry, result = self.entry, self.result
        if entry.rolled:
            title, event, detail = self._roll(entry.rolled)
        else:
            title, event = self._event()
            detail = self._dice()
        effects, harms = self._effects()
        return Line(
            id=entry.id,
            kind=entry.kind,
            session=entry.session,
            at=entry.at,
            title=title,
            event=joined(" ", event, *effects),
            story=self._story(),
            detail=detail,
            tags=self._tags(),
            actors=tuple(character.id for character in seen),
            harms=harms,
            encounter=entry.encounter,
            void=void,
            notable=bool(result.prompt or result.said or any(harm.felled for harm in harms)),
        )

    def _story(self) -> str:
        story, prompt = self._words(self.entry.text), self.result.prompt
        if prompt and story:
            return f"{capitalised(prompt)}: {story}"
        if prompt and not self.reader.is_gm:
            return f"There is a {prompt}."
        return story

    def _event(self) -> tuple[str, str]:
        result = self.result
        if result.kind == EntryKind.SESSION:
            return f"Session {self.entry.session}", ""
        if result.kind == EntryKind.REVEAL and not result.said:  # it was hidden, and has no alias
            return _PHRASES[result.kind].title, f"{self.reader.name(self.actors[0])}."
        if result.kind == EntryKind.GIVE:
            return "", self._exchange_of_goods()
        games_own = self.game.wording.phrases().get((result.kind, result.outcome))
        games_own = Phrase(*result.phrase) if result.phrase else games_own
        title, sentence = games_own or _PHRASES.get(result.kind, Phrase("", ""))
        first, second, *others = [*map(self.reader.name, self.actors), "", ""]
        said = self._words(result.said)
        event = capitalised(sentence.format(a=first, b=second, subject=self._subject(), said=said))
        if result.kind == EntryKind.CLUE and event[-1:].isalnum():
            event += "."
        if games_own and len(self.actors) > 2:
            event += f" Also in it: {joined(', ', *others)}."
        if games_own and said:
            event += f" {capitalised(said)}." if said[-1].isalnum() else f" {capitalised(said)}"
        return title, event

    def _subject(self) -> str:
        """Such as which spell was cast. It is the first actor's own business."""
        is_open = bool(self.actors) and self.reader.knows_numbers(self.actors[0])
        if is_open and self.result.subject:
            return self._words(self.result.subject)
        return self.game.wording.unnamed_subject

    def _roll(self, rolled: Rolled) -> tuple[str, str, str]:
        """The title, event and detail of a roll from the tray or on a table."""
        faces = [str(value) if kept else f"({value})" for _, value, kept in rolled.faces]
        dice = f"dice {first_few(faces, _FACES_SHOWN, ' ')}" if faces else ""
        totals = ", ".join(map(str, rolled.totals))
        verdicts = ", ".join(VERDICTS[verdict] for verdict in rolled.verdicts)
        said = self._words(self.result.said)
        if self.result.kind == EntryKind.TABLE:
            return said, "", f"{rolled.expression}: {totals}"
        if not self.actors:
            sums = f"{rolled.expression} = {totals}" if verdicts else rolled.expression
            return verdicts or totals, f"{joined(', ', self._words(sums), said)}.", dice
        roller = self.actors[0]
        stat_is_open = self.reader.is_gm if rolled.veiled else self.reader.knows_numbers(roller)
        if stat_is_open:
            dice += f"; {capitalised(rolled.expression)} gives {totals}"
        return verdicts, f"{capitalised(self.reader.name(roller))} rolls {said}.", dice

    def _side(self, side: Side) -> str:
        character = self.characters.get(side.who)
        is_open = self.reader.knows_numbers(character) if character and not side.veiled else self.reader.is_gm
        rolled = f"{side.roll} {'+'.join(map(str, side.faces))}, {side.verdict}" if side.faces else ""
        told = joined(", ", rolled, self._words(side.working) if is_open else "")
        return f"{self.reader.name(character)}: {told}" if character and told else told

    def _dice(self) -> str:
        parts = [self._side(side) for side in self.result.sides]
        if self.reader.is_gm:
            parts.append(self.game.wording.working(self.result))
        if self.result.faces and self.may_see_the_die():
            faces = " ".join(map(str, self.result.faces[:_FACES_SHOWN]))
            parts.append(f"{self.game.wording.dice_name()}: {faces}")
        return joined("; ", *parts)

    def may_see_the_die(self) -> bool:
        """Where a die is rolled only when it is close, the die itself tells how the sides stand."""
        if self.reader.is_gm or not self.result.sides:
            return True
        if any(side.who is None for side in self.result.sides):  # a difficulty
            return False
        if any(side.veiled for side in self.result.sides):
            return False
        return all(map(self.reader.knows_numbers, self.actors))

    def _effects(self) -> tuple[list[str], tuple[Harm, ...]]:
        sentences, harms = [], []
        for effect, (total, capacity) in zip(self.result.effects, self.entry.after, strict=True):
            character = self.characters[effect.who]
            if not self.reader.sees(character) or self.result.kind == EntryKind.GIVE:
                continue
            is_open = self.reader.knows_numbers(character)
            # Damage that a player's own character dealt is no secret to them.
            exact = is_open or (bool(self.result.sides) and any(map(self.reader.knows_numbers, self.actors)))
            words = self._effect(effect, total if is_open else None, exact)
            if effect.track != DAMAGE:  # it may name a spell
                words = self._words(words)
            if effect.track == DAMAGE:
                vitals = Vitals(total, capacity)
                felled = vitals.down and total - effect.amount < capacity
                state = self.game.wording.harm_words(vitals) if is_open else vitals.word
                words += " and is down" if felled else f" ({state})"
                if effect.amount > 0:
                    harms.append(Harm(effect.who, effect.amount if exact else None, felled))
            if words:
                sentences.append(f"{capitalised(self.reader.name(character))} {words}.")
        harms += [
            Harm(who, 0, True)
            for who, state in self.result.conditions
            if state.out and self.reader.sees(self.characters[who])
        ]
        return sentences, tuple(harms)

    def _effect(self, effect: Effect, total: int | None, exact: bool) -> str:
        if belongings.is_belonging(effect.track):
            return "" if total is None else f"{'pays' if effect.amount < 0 else 'gets'} {self._goods(effect)}"
        if not effect.track.startswith(STAT):
            return self.game.wording.effect_words(effect.track, effect.amount, total, exact)
        key = effect.track.removeprefix(STAT)
        stat = self.game.stat_names.get(key, capitalised(key))  # a rulebook may have dropped it
        return "" if total is None else f"goes from {stat} {total - effect.amount} to {total}"

    def _was_ruled_at_the_table(self) -> bool:
        """An outcome that was only amended later is, to players, simply what happened."""
        first = self.entry
        while first.supersedes:
            first = self.reader.campaign.log[first.supersedes]
        return first.result.overridden

    def _tags(self) -> tuple[str, ...]:
        entry, tags = self.entry, []
        if self.result.overridden and (self.reader.is_gm or self._was_ruled_at_the_table()):
            tags.append("GM's ruling")
        if not self.reader.is_gm:
            if entry.audience is not None and not entry.in_scene:
                tags.append("for you")
            return tuple(tags)
        if entry.audience is not None and entry.kind != EntryKind.STRIKE:
            tags.append(audience_words(self.reader.campaign, entry.audience))
        if entry.typed:
            tags.append("real dice")
        if entry.superseded:
            tags.append("superseded")
        if entry.supersedes and entry.kind != EntryKind.STRIKE:
            tags.append("correction")
        if self.result.prompt and not entry.text:
            tags.append(f"{self.result.prompt} to fill in")
        return tuple(tags)

    def _goods(self, effect: Effect) -> str:
        words = belongings.in_words(self.game.definition.coin, effect.track, abs(effect.amount))
        return self._words(words)

    def _exchange_of_goods(self) -> str:
        """Made from the effects, so that an amended sum reads rightly. No purse's total is ever told."""
        effects = self.result.effects
        names = [self.reader.name(self.characters[effect.who]) for effect in effects]
        if (
            len(effects) == 2
            and 0 < effects[1].amount == -effects[0].amount
            and effects[0].who != effects[1].who
        ):
            return capitalised(f"{names[0]} gives {self._goods(effects[0])} to {names[1]}.")
        goods: dict[tuple[str, str], list[str]] = {}
        for name, effect in zip(names, effects, strict=True):
            verb = "gets" if effect.amount > 0 else "loses"
            if effect.amount < 0 and self.result.outcome == "pays":
                verb = "pays"
            goods.setdefault((name, verb), []).append(self._goods(effect))
        return " ".join(capitalised(f"{name} {verb} {listed(own)}.") for (name, verb), own in goods.items())
