"""What each kind of reader may know. Everything that players get is decided by `PlayerReader`."""

from functools import cached_property

from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import PlayerId
from gmscreen.model.records import AnyCharacter, Audience, Entry, Handout
from gmscreen.visibility.disguises import Disguises


class Reader:
    """The GM, who knows everything."""

    is_gm = True

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.game = campaign.game

    def admits(self, audience: Audience) -> bool:
        return True

    def sees(self, character: AnyCharacter) -> bool:
        return True

    def knows_numbers(self, character: AnyCharacter) -> bool:
        return True

    def knows_face(self, character: AnyCharacter) -> bool:
        return True

    def may_read_sheet(self, character: AnyCharacter) -> bool:
        return True

    def name(self, character: AnyCharacter) -> str:
        return character.name

    def words(self, text: str, source: Entry | Handout | None = None) -> str:
        return text


class PlayerReader(Reader):
    """One player or, with no `player`, the whole table."""

    is_gm = False

    def __init__(self, campaign: Campaign, player: PlayerId | None = None) -> None:
        super().__init__(campaign)
        self.player = player
        self._names: dict[int, str] = {}

    def _owns(self, character: AnyCharacter) -> bool:
        return self.player is not None and character.sheet.pc and character.player == self.player

    @cached_property
    def _disguises(self) -> Disguises:
        everyone = list(self.campaign.characters)
        return Disguises(
            self.game, everyone, {character.id for character in everyone if self._owns(character)}
        )

    def admits(self, audience: Audience) -> bool:
        return audience is None or self.player in audience

    def sees(self, character: AnyCharacter) -> bool:
        return character.known != "hidden" or self._owns(character)

    def knows_numbers(self, character: AnyCharacter) -> bool:
        return self.sees(character) and (character.sheet.pc or character.known == "open")

    def knows_face(self, character: AnyCharacter) -> bool:
        return character.id not in self._disguises.covers

    def may_read_sheet(self, character: AnyCharacter) -> bool:
        if character.sheet.pc and self.player is not None:
            return self._owns(character)
        return self.knows_numbers(character) and self.knows_face(character)

    def name(self, character: AnyCharacter) -> str:
        if character.id not in self._names:
            if character.id in self._disguises.covers:
                name = self._disguises.cover(character.id)
            else:
                name = (
                    character.name
                    if character.sheet.pc
                    else self._disguises.mask(character.name, parts=False)
                )
            self._names[character.id] = name
        return self._names[character.id]

    def words(self, text: str, source: Entry | Handout | None = None) -> str:
        if not text:
            return text
        return (
            self._disguises.mask(text, source.mentions, source.plain)
            if source
            else self._disguises.mask(text)
        )
