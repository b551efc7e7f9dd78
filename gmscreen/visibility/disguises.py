"""Finding the true names of disguised characters in free text, and putting their aliases there."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache

from gmrules.game import AnyGame
from gmrules.ids import CharacterId
from gmrules.matching import fold
from gmscreen.model.records import AnyCharacter, Mentions

STRANGER = "someone"
# Parts of a name that would give nobody away.
_LITTLE_WORDS = "the and for from with who old young big little"
_TITLES = "mrs miss doctor sir lord lady king queen saint captain sergeant"
_KIN = "father mother brother sister uncle aunt"
_COMMON = frozenset(f"{_LITTLE_WORDS} {_TITLES} {_KIN}".split())
_SPACED = r"[^\W_\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]"


def cover_name(game: AnyGame, character: AnyCharacter) -> str:
    """What players call a disguised character. Empty for one whom they know by name."""
    if character.known in ("named", "open"):
        return ""
    alias = game.wording.public_name(character.sheet)
    if not alias:
        return STRANGER if character.known == "hidden" else ""
    return f"{alias} {character.number}" if character.number else alias


def _key(text: str) -> str:
    return fold(text).replace("’", "'")


@lru_cache(maxsize=512)
def _pattern(spellings: tuple[str, ...]) -> re.Pattern[str]:
    def whole_word(spelling: str) -> str:
        body = r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in spelling.split())
        before = f"(?<!{_SPACED})" if re.match(_SPACED, spelling[0]) else ""
        return before + body + (f"(?!{_SPACED})" if re.match(_SPACED, spelling[-1]) else "")

    return re.compile("|".join(map(whole_word, sorted(spellings, key=len, reverse=True))), re.IGNORECASE)


class Disguises:
    """A whole name is caught in any case. One word of a longer name is caught when it has a capital."""

    def __init__(
        self, game: AnyGame, characters: Iterable[AnyCharacter], own: Collection[CharacterId] = ()
    ) -> None:
        self._everyone = list(characters)
        self.covers = {
            c.id: cover for c in self._everyone if (cover := cover_name(game, c)) and c.id not in own
        }
        # Folded spelling -> the spelling, whom it names, and whether it is only part of their name.
        self._spellings: dict[str, tuple[str, CharacterId, bool]] = {}
        for character in (c for c in self._everyone if c.id in self.covers):
            name = unicodedata.normalize("NFC", character.sheet.name).strip()
            wholes = {name}
            if not character.number or self.covers[character.id] != STRANGER:
                bare = name.removesuffix(f" {character.number}")
                wholes |= {bare, re.sub(r"^[Tt]he ", "", bare)}
                for word in re.findall(r"[^\W\d_]{3,}", bare):
                    if word[0].isupper() and word.lower() not in _COMMON:
                        self._spellings.setdefault(_key(word), (word, character.id, True))
            self._spellings.update(
                {_key(whole): (whole, character.id, False) for whole in wholes if whole.strip()}
            )

    @cached_property
    def _public_words(self) -> set[str]:
        """Words that players already use for somebody."""
        names = (self.covers.get(c.id, c.sheet.name) for c in self._everyone if not c.deleted)
        return set(re.findall(r"[^\W_]+", _key(" ".join(names))))

    @cached_property
    def _party_names(self) -> dict[str, str]:
        return {
            _key(c.name): c.name.strip() for c in self._everyone if c.sheet.pc and c.id not in self.covers
        }

    def _find(
        self, text: str, remembered: Mentions, plain: Collection[CharacterId], parts: bool
    ) -> list[tuple[re.Match[str], CharacterId]]:
        key = _key(text)
        near = {own: spelling for own, spelling in self._spellings.items() if own in key}
        near |= {_key(words): (words, who, False) for words, who in remembered if who in self.covers}
        near = {own: spelling for own, spelling in near.items() if spelling[1] not in plain}
        if not near:
            return []
        # A longer name that is public, such as a player character's, keeps the words inside it.
        shields = [name for own, name in self._party_names.items() if own and own in key and own not in near]
        found = []
        for match in _pattern((*(spelling[0] for spelling in near.values()), *near, *shields)).finditer(text):
            if (spelling := near.get(_key(match[0]))) is None:
                continue
            if not spelling[2] or (
                parts and match[0][0].isupper() and _key(match[0]) not in self._public_words
            ):
                found.append((match, spelling[1]))
        return found

    def mentions(self, text: str, remembered: Mentions = (), plain: Collection[CharacterId] = ()) -> Mentions:
        if not (text and self.covers):
            return ()
        found = self._find(unicodedata.normalize("NFC", text), remembered, plain, parts=True)
        return tuple(dict.fromkeys((match[0], who) for match, who in found))

    def mask(
        self, text: str, remembered: Mentions = (), plain: Collection[CharacterId] = (), parts: bool = True
    ) -> str:
        if not (text and self.covers):
            return text
        composed = unicodedata.normalize("NFC", text)
        pieces, done = [], 0
        for match, who in self._find(composed, remembered, plain, parts):
            cover = self.cover(who)
            before = composed[done : match.start()]
            if re.match("(?i)(the|an?) ", cover):  # "the Vorlag" must not become "the a stranger"
                before = re.sub(r"(?i)\b(the|an?) $", "", before)
            lead = composed[max(0, done + len(before) - 4) : done + len(before)]
            opens = (
                re.search(r"(^|[.!?]\s+|\n)$", lead) if done + len(before) > 4 else re.fullmatch(r"\W*", lead)
            )
            if opens and (lead or not (done or before)):
                cover = cover[:1].upper() + cover[1:]
            pieces += [before, cover]
            done = match.end()
        return "".join(pieces) + composed[done:] if pieces else text

    def cover(self, who: CharacterId) -> str:
        """An alias such as "Vorlag's servant" would give Vorlag away."""
        cover = self.covers[who]
        for match, other in reversed(self._find(cover, (), (), parts=True)):
            if other != who:
                cover = cover[: match.start()] + STRANGER + cover[match.end() :]
        return cover
