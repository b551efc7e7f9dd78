"""What each kind of reader may know. Everything that players get is decided by `PlayerReader`."""

from collections.abc import Sequence
from functools import partial

from gmrules.hidden_text import for_players
from gmrules.ids import CharacterId
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import (
    AnyCharacter,
    Audience,
    Encounter,
    Entry,
    Handout,
    Known,
    Mentions,
    Player,
    Rewrite,
    least,
)
from gmscreen.visibility.disguises import Disguises
from gmscreen.visibility.hidden_parts import without_hidden_parts
from gmscreen.visibility.name_index import STRANGER


class Reader:
    """The GM, who knows everything."""

    is_gm = True
    title = "For the GM"

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.game = campaign.game
        self.disguises = Disguises(campaign, self.known, self.admits)

    def known(self, character: AnyCharacter) -> Known:
        return "open"

    def admits(self, audience: Audience) -> bool:
        return True

    def is_any_of(self, audience: Audience) -> bool:
        """Return whether an audience has any of those who are reading together."""
        return True

    def owns(self, character: AnyCharacter) -> bool:
        return False

    def sees(self, character: AnyCharacter) -> bool:
        return True

    def knows_name(self, character: AnyCharacter) -> bool:
        return True

    def knows_numbers(self, character: AnyCharacter) -> bool:
        return True

    def knows_face(self, character: AnyCharacter) -> bool:
        return True

    def may_read_sheet(self, character: AnyCharacter) -> bool:
        return True

    def name(self, character: AnyCharacter) -> str:
        return character.name

    def words(self, text: str, source: Entry | Handout | Rewrite | None = None) -> str:
        """Return the GM's own text as this reader may have it."""
        return text

    def encounter(self) -> Encounter | None:
        """Return the encounter that this reader can see."""
        return self.campaign.encounter


class PlayerReader(Reader):
    """One player, or several reading together. A group gets only what every one of them may have."""

    is_gm = False

    def __init__(self, campaign: Campaign, players: Sequence[Player], alone: bool = False) -> None:
        super().__init__(campaign)
        self._players, self._alone = players, alone
        self._names: dict[CharacterId, str] = {}
        self._masked: dict[
            tuple[str, Mentions, tuple[CharacterId, ...], bool], str
        ] = {}  # a log repeats itself
        self.title = f"For {players[0].name}" if alone else "For the players"

    def known(self, character: AnyCharacter) -> Known:
        if self.owns(character):
            return "open"
        if not (character.known_by and self._players):
            return character.least_known
        return least(*(character.known_to(player.id) for player in self._players))

    def admits(self, audience: Audience) -> bool:
        if audience is None:
            return True
        return bool(self._players) and all(not set(one.ids).isdisjoint(audience) for one in self._players)

    def is_any_of(self, audience: Audience) -> bool:
        return audience is None or any(not set(one.ids).isdisjoint(audience) for one in self._players)

    def owns(self, character: AnyCharacter) -> bool:
        return self._alone and character.sheet.pc and character.player in self._players[0].ids

    def sees(self, character: AnyCharacter) -> bool:
        return self.known(character) != "hidden"

    def knows_name(self, character: AnyCharacter) -> bool:
        return not self.disguises.hides(character.id)

    def knows_numbers(self, character: AnyCharacter) -> bool:
        return self.sees(character) if character.sheet.pc else self.known(character) == "open"

    def knows_face(self, character: AnyCharacter) -> bool:
        return (
            self.knows_name(character) if character.sheet.pc else self.known(character) in ("named", "open")
        )

    def may_read_sheet(self, character: AnyCharacter) -> bool:
        if character.sheet.pc and not any(character.player in player.ids for player in self._players):
            return False
        return self.knows_numbers(character) and self.knows_name(character)

    def name(self, character: AnyCharacter) -> str:
        if character.id not in self._names:
            if not self.knows_name(character):
                self._names[character.id] = self.disguises.cover(character.id)
            elif character.sheet.pc:
                self._names[character.id] = for_players(character.name) or STRANGER
            else:  # "Vorlag's dog" names Vorlag
                name = self.disguises.mask(for_players(character.name), is_name=True)
                self._names[character.id] = name or STRANGER
        return self._names[character.id]

    def words(self, text: str, source: Entry | Handout | Rewrite | None = None) -> str:
        if not text:
            return ""
        remembered = source.mentions if source else ()
        plain = source.plain if isinstance(source, Entry | Handout) else ()
        is_logged = isinstance(source, Entry)
        if (key := (text, remembered, plain, is_logged)) not in self._masked:
            mask = partial(self.disguises.mask, remembered=remembered, plain=plain, is_logged=is_logged)
            self._masked[key] = mask(without_hidden_parts(text, mask))
        return self._masked[key]

    def encounter(self) -> Encounter | None:
        settings = self.campaign.settings
        if self.admits(settings.present):
            return self.campaign.running_encounter
        own = next((scene for scene in settings.elsewhere if self.admits(scene.present)), None)
        return self.campaign.encounters.get(own.running) if own else None


class PublicReader(PlayerReader):
    """All the players, and any who may join them later. It gets only what was for everyone."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign, campaign.active_players())

    def admits(self, audience: Audience) -> bool:
        return audience is None
