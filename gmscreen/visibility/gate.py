"""The one gate. Windows, documents and reports for players get their content from `view_for` alone."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec.structs import replace

from gmrules import UserError
from gmrules.character import DAMAGE, Description
from gmrules.ids import CharacterId
from gmrules.text import capitalised
from gmscreen.model import turn_order
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import PlayerId
from gmscreen.model.records import AnyCharacter, Entry, Handout
from gmscreen.visibility.narration import narrate
from gmscreen.visibility.readers import PlayerReader, Reader
from gmscreen.visibility.views import CastMember, Combatant, Line, Paper, Profile, Stage

# The GM, all the players together, or the player with this id.
Viewer = Literal["gm", "players"] | PlayerId
_LOOK_BACK = 300


def view_for(campaign: Campaign, viewer: Viewer) -> "View":
    if viewer == "gm":
        return View(Reader(campaign))
    return View(PlayerReader(campaign, None if viewer == "players" else viewer))


class View:
    """Good until the campaign next changes."""

    def __init__(self, reader: Reader) -> None:
        self._reader, self._campaign, self._game = reader, reader.campaign, reader.game
        self.is_gm = reader.is_gm
        self.game_title, self.harm_title = reader.game.title, reader.game.wording.harm_title

    @property
    def title(self) -> str:
        return self._reader.words(self._campaign.settings.title)

    @property
    def readership(self) -> str:
        if not isinstance(self._reader, PlayerReader):
            return "For the GM"
        player = self._campaign.players.get(self._reader.player)
        return f"For {player.name}" if player else "For the players"

    def words(self, text: str) -> str:
        return self._reader.words(text)

    def name(self, who: CharacterId) -> str:
        return self._reader.name(self._campaign.characters[who])

    def _title(self, character: AnyCharacter) -> str:
        """An alias gets a capital when it stands alone. A name stays as it was typed."""
        name = self._reader.name(character)
        return name if self._reader.knows_face(character) else capitalised(name)

    def line(self, entry: Entry) -> Line | None:
        return narrate(self._reader, entry)

    def told(self, entries: Iterable[Entry]) -> Iterator[Line]:
        return (line for entry in entries if (line := self.line(entry)))

    def lines(self, session: int | None = None) -> Iterator[Line]:
        if session is not None and not 1 <= session <= self._campaign.settings.session:
            raise UserError(
                f"There is no session {session}: the latest is {self._campaign.settings.session}."
            )
        return self.told(self._campaign.log.in_order(session))

    def latest_lines(self, count: int) -> list[Line]:
        lines: list[Line] = []
        for entry in reversed(self._campaign.log.latest(count * 2)):
            if len(lines) < count and (line := self.line(entry)):
                lines.append(line)
        return (
            lines[::-1]
            if len(lines) == count
            else list(self.told(self._campaign.log.latest(_LOOK_BACK)))[-count:]
        )

    def _conditions(self, character: AnyCharacter) -> list[str]:
        return [self.words(c.text) for c in character.conditions if self.is_gm or not c.secret]

    def _state(self, character: AnyCharacter) -> str:
        vitals = self._game.sheets.vitals(character)
        health = (
            [self._game.wording.health_words(character)] if self._reader.may_read_sheet(character) else []
        )
        return ", ".join(
            (*[vitals.word] * (vitals.down or not health), *health, *self._conditions(character))
        )

    def _as_of(self, character: AnyCharacter, session: int | None) -> AnyCharacter:
        if session is None or session >= self._campaign.settings.session:
            return character
        tracks = {
            effect.track: total
            for entry in self._campaign.log.involving(character.id, session)
            if not entry.superseded
            for effect, (total, _) in zip(entry.result.effects, entry.after, strict=True)
            if effect.who == character.id
        }
        return replace(character, tracks=tracks, conditions=())

    def _party(self) -> list[AnyCharacter]:
        return [c for c in self._campaign.roster() if c.sheet.pc and self._reader.sees(c)]

    def cast(self, lines: Iterable[Line], session: int | None = None) -> list[CastMember]:
        """The party and whoever appears in `lines`, as they stood when `session` ended."""
        ids = dict.fromkeys(
            (*(c.id for c in self._party()), *(who for line in lines if not line.void for who in line.actors))
        )
        members = []
        for character in (self._as_of(self._campaign.characters[who], session) for who in ids):
            about = [self.words(self._game.wording.summary(character.sheet))] * self._reader.may_read_sheet(
                character
            )
            if (player := self._player_name(character)) and player != character.name:
                about.append(f"played by {player}")
            told = self._title(character), ", ".join(filter(None, about)), self._state(character)
            members.append(CastMember(*told, character.sheet.pc, self._reader.name(character)))
        return members

    def _player_name(self, character: AnyCharacter) -> str:
        player = self._campaign.players.get(character.player) if character.sheet.pc else None
        # A player character with no player of its own has one of the same name, which may be a secret.
        return player.name if player and self._reader.knows_face(character) else ""

    def stage(self) -> Stage | None:
        encounter = self._campaign.encounter
        if not (encounter.shown or self.is_gm):
            return None
        turn, bands = turn_order.whose_turn(self._campaign), self._game.definition.bands
        combatants = tuple(
            Combatant(
                self._title(character),
                self._game.sheets.vitals(character).word,
                bands[member.band] if bands else "",
                ", ".join(self._conditions(character)),
                member.party,
                member.who == turn,
            )
            for member in encounter.members
            if self._reader.sees(character := self._campaign.characters[member.who])
        )
        return Stage(turn_order.clock_words(self._campaign), combatants)

    def profile(self, character: AnyCharacter) -> Profile:
        name = self._title(character)
        face = character.portrait if self._reader.knows_face(character) else ""
        portrait = self._campaign.pictures.read(face) if face else b""
        if not self._reader.may_read_sheet(character):
            return Profile(name, Description("", (), (), ()), self._state(character), portrait=portrait)
        full = self._game.wording.describe(character)
        sections = tuple(
            replace(part, rows=tuple((self.words(label), self.words(text)) for label, text in part.rows))
            for part in full.sections
            if self.is_gm or (part.public and character.sheet.pc)
        )
        return Profile(
            name,
            Description(self.words(full.summary), full.stats, full.derived, sections),
            self._state(character),
            self._player_name(character),
            character.track(DAMAGE),
            self._game.sheets.vitals(character).capacity,
            portrait,
        )

    def sheets(self, only: Iterable[CharacterId] | None = None) -> list[Profile]:
        """Players get their own characters' sheets, and nobody else's."""
        chosen = self._campaign.roster() if only is None else [self._campaign.characters[who] for who in only]
        readable = [c for c in chosen if self.is_gm or (c.sheet.pc and self._reader.may_read_sheet(c))]
        return [self.profile(character) for character in sorted(readable, key=lambda c: not c.sheet.pc)]

    def cards(self, only: Iterable[CharacterId] | None = None) -> list[Profile]:
        """Players get cards only for NPCs that they have met, in the log or in the encounter before them."""
        chosen = [c for c in self._campaign.roster() if not c.sheet.pc]
        if only is not None:
            chosen = [self._campaign.characters[who] for who in only]
        if not self.is_gm:
            met = {who for line in self.lines() for who in line.actors}
            met |= {
                member.who for member in self._campaign.encounter.members if self._campaign.encounter.shown
            }
            chosen = [c for c in chosen if self._reader.sees(c) and (c.id in met or c.known != "met")]
        return [self.profile(character) for character in chosen]

    def paper(self, handout: Handout | None, unrevealed: bool = False) -> Paper | None:
        """With `unrevealed`, the GM gets a handout as players would, ahead of giving it to them."""
        if handout is None or not (unrevealed or self._reader.admits(handout.audience)):
            return None
        title, text, back = (
            self._reader.words(part, handout) for part in (handout.title, handout.text, handout.back)
        )
        return Paper(title, text, back, handout.style, self._campaign.pictures.used_in(f"{text} {back}"))

    def showing(self) -> Paper | None:
        return self.paper(self._campaign.handouts.get(self._campaign.settings.showing))
