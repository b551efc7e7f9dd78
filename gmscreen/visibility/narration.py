"""Putting a log entry into words, with only what its reader may know."""

from gmrules.character import DAMAGE, Vitals
from gmrules.dice.checks import VERDICTS
from gmrules.exchange import STAT, Effect, Side
from gmrules.game.wording import Phrase
from gmrules.text import capitalised
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import AnyCharacter, Audience, Entry, EntryKind, Rolled
from gmscreen.visibility.readers import Reader
from gmscreen.visibility.views import Harm, Line

# Kinds of entry that every game has: a title, and a sentence. {said} is public; {subject} may not be.
_PHRASES: dict[str, Phrase] = {
    EntryKind.NOTE: Phrase("", ""),
    EntryKind.SCENE: Phrase("Scene", ""),
    EntryKind.HANDOUT: Phrase("Handout", "{said}"),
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
    names = [player.name for who in audience if (player := campaign.players.get(who))]
    return f"For {', '.join(names)}" if names else "GM only"


def narrate(reader: Reader, entry: Entry) -> Line | None:
    """None if the reader may not know that it happened at all."""
    involved = [reader.campaign.characters[who] for who in entry.involved]
    seen = [character for character in involved if reader.sees(character)]
    void = entry.superseded or entry.kind == EntryKind.STRIKE
    if not reader.is_gm and (
        void or not reader.admits(entry.audience) or (involved and not seen and entry.kind != EntryKind.REST)
    ):
        return None
    return _Narrator(reader, entry).line(seen, void)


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
        story = self._words(entry.text)
        if result.prompt and story:
            story = f"{capitalised(result.prompt)}: {story}"
        elif result.prompt and not self.reader.is_gm:
            story = f"There is a {result.prompt}."
        return Line(
            entry.id,
            entry.kind,
            entry.session,
            entry.at,
            title,
            " ".join(filter(None, (event, *effects))),
            story,
            detail,
            self._tags(),
            tuple(character.id for character in seen),
            harms,
            entry.encounter,
            void,
            notable=bool(result.prompt or result.said or any(harm.felled for harm in harms)),
        )

    def _event(self) -> tuple[str, str]:
        result = self.result
        if result.kind == EntryKind.SESSION:
            return f"Session {self.entry.session}", ""
        own = self.game.wording.phrases().get((result.kind, result.outcome))
        title, sentence = own or _PHRASES.get(result.kind, Phrase("", ""))
        names = [*map(self.reader.name, self.actors), "", ""]
        public = self.reader.is_gm or bool(self.actors and self.reader.knows_numbers(self.actors[0]))
        subject = (
            self._words(result.subject) if public and result.subject else self.game.wording.unnamed_subject
        )
        said = self._words(result.said)
        event = capitalised(sentence.format(a=names[0], b=names[1], subject=subject, said=said))
        if own and len(self.actors) > 2:
            event += f" Also in it: {', '.join(names[2:-2])}."
        if own and said:
            event += f" {capitalised(said)}{'.' * said[-1].isalnum()}"
        return title, event

    def _roll(self, rolled: Rolled) -> tuple[str, str, str]:
        actor = self.actors[0] if self.actors else None
        open_roll = actor is None or self.reader.knows_numbers(actor)
        faces = " ".join(
            str(value) if kept else f"({value})" for _, value, kept in rolled.faces[:_FACES_SHOWN]
        )
        faces += " …" * (len(rolled.faces) > _FACES_SHOWN)
        totals = ", ".join(map(str, rolled.totals))
        verdicts = ", ".join(VERDICTS[verdict] for verdict in rolled.verdicts)
        said = self._words(self.result.said)
        if self.result.kind == EntryKind.TABLE:
            return said, "", f"{rolled.expression}: {totals}"
        if actor:
            event = f"{capitalised(self.reader.name(actor))} rolls {said}."
            return (
                verdicts,
                event,
                f"dice {faces}" + f"; {capitalised(rolled.expression)} gives {totals}" * open_roll,
            )
        return (
            verdicts or totals,
            f"{rolled.expression}{' = ' + totals if verdicts else ''}{f', {said}' if said else ''}.",
            faces and f"dice {faces}",
        )

    def _side(self, side: Side) -> str:
        character = self.characters.get(side.who)
        is_open = self.reader.knows_numbers(character) if character and not side.veiled else self.reader.is_gm
        rolled = f"{side.roll} {'+'.join(map(str, side.faces))}, {side.verdict}" if side.faces else ""
        told = ", ".join(filter(None, (rolled, self._words(side.working) if is_open else "")))
        return f"{self.reader.name(character)}: {told}" if character and told else told

    def _dice(self) -> str:
        parts = [self._side(side) for side in self.result.sides]
        if self.reader.is_gm:
            parts.append(self.game.wording.working(self.result))
        # In a conflict that rolls only when it is close, the die itself tells an NPC's standing.
        if self.result.faces and (not self.result.sides or all(map(self.reader.knows_numbers, self.actors))):
            hides_difficulty = not self.reader.is_gm and any(side.who is None for side in self.result.sides)
            parts.append(
                f"{self.game.wording.dice_name()}: {' '.join(map(str, self.result.faces[:_FACES_SHOWN]))}"
                * (not hides_difficulty)
            )
        return "; ".join(filter(None, parts))

    def _effects(self) -> tuple[list[str], tuple[Harm, ...]]:
        sentences, harms = [], []
        for effect, (total, capacity) in zip(self.result.effects, self.entry.after, strict=True):
            character = self.characters[effect.who]
            if not self.reader.sees(character):
                continue
            is_open = self.reader.knows_numbers(character)
            # Damage that a player's own character dealt is no secret to them.
            exact = is_open or (bool(self.result.sides) and any(map(self.reader.knows_numbers, self.actors)))
            words = self._effect(effect, total if is_open else None, exact)
            if effect.track == DAMAGE:
                vitals = Vitals(total, capacity)
                felled = vitals.down and total - effect.amount < capacity
                state = self.game.wording.harm_words(vitals) if is_open else vitals.word
                words += " and is down" if felled else f" ({state})"
                harms += [Harm(effect.who, effect.amount if exact else None, felled)] * (effect.amount > 0)
            if words:
                sentences.append(f"{capitalised(self.reader.name(character))} {self._words(words)}.")
        harms += [
            Harm(who, 0, True)
            for who, state in self.result.conditions
            if state.out and self.reader.sees(self.characters[who])
        ]
        return sentences, tuple(harms)

    def _effect(self, effect: Effect, total: int | None, exact: bool) -> str:
        if not effect.track.startswith(STAT):
            return self.game.wording.effect_words(effect.track, effect.amount, total, exact)
        stat = self.game.stat_names[effect.track.removeprefix(STAT)]
        return "" if total is None else f"goes from {stat} {total - effect.amount} to {total}"

    def _tags(self) -> tuple[str, ...]:
        entry, tags = self.entry, []
        if self.result.overridden:
            tags.append("GM's ruling")
        if not self.reader.is_gm:
            if entry.audience is not None:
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
