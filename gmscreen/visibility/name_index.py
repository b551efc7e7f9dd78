"""Every spelling of every character's name, in a trie of words: one pass over a text finds them all."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from weakref import WeakKeyDictionary

from gmrules.game import AnyGame
from gmrules.ids import CharacterId
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import AnyCharacter

# Scripts that are written without spaces, where each letter must count as a word.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
TOKEN = re.compile(rf"[^\W_{_UNSPACED}]+|\S")
# A word of a name, and the 's that may follow it.
_NAME_WORD = re.compile(r"""((?:[^\s\d,.;:()"“”'’/_-]|['’](?!s\b))+)(['’]s\b)?""")
_ACCENTS = re.compile("[\u0300-\u036f]")
# Parts of a name that would give nobody away.
_LITTLE_WORDS = "the and for from with who old young big little of in on at to by"
_TITLES = "mr ms dr st mrs miss doctor sir lord lady king queen saint captain sergeant"
_KIN = "father mother brother sister uncle aunt"
_COMMON = frozenset(f"{_LITTLE_WORDS} {_TITLES} {_KIN}".split())


class Spelling(Enum):
    """How some words belong to a character."""

    WHOLE = auto()
    FORMER = auto()
    ALIAS = auto()
    PART = auto()  # a telling word of a name, present or former
    FIRST = auto()  # the first telling word of the present name
    WORD = auto()  # any word of the present name


@dataclass(eq=False, slots=True)
class Node:
    """A run of words: the words that may follow, and whose spelling it is so far."""

    next: "dict[str, Node]" = field(default_factory=dict)
    owners: dict[Spelling, set[CharacterId]] = field(default_factory=dict)

    def of(self, spelling: Spelling) -> list[CharacterId]:
        return sorted(self.owners.get(spelling, ()))


@lru_cache(maxsize=50_000)
def key_of(token: str) -> str:
    """A word as it is compared: without case or accents."""
    if token.isascii():
        return token.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", token.casefold())).replace("’", "'")


def keys_of(text: str) -> list[str]:
    return [key_of(token) for token in TOKEN.findall(unicodedata.normalize("NFC", text))]


def _telling_words(name: str) -> list[str]:
    words = (word for word, _ in _NAME_WORD.findall(name))
    return [word for word in words if len(word) > 1 and not word[0].islower() and word.lower() not in _COMMON]


def _spellings(character: AnyCharacter, alias: str) -> Iterator[tuple[str, Spelling]]:
    names = [(character.sheet.name, Spelling.WHOLE)]
    names += [(name, Spelling.FORMER) for name in character.former_names if name.lower() not in _COMMON]
    for name, kind in names:
        yield name, kind
        if character.number and not alias:
            continue  # "Cultist 3" may be hidden, but the word "cultist" is no secret
        bare = re.sub(r" \d+$", "", name) if character.number else name
        yield bare, kind
        yield re.sub(r"^[Tt]he ", "", bare), kind
        telling = _telling_words(bare)
        yield from ((word, Spelling.PART) for word in telling)
        if telling and kind is Spelling.WHOLE and not character.number:
            yield telling[0], Spelling.FIRST
    # "Vorlag's dog" doesn't make "Vorlag" a word for the dog.
    yield from (
        (word, Spelling.WORD) for word, owning in _NAME_WORD.findall(character.sheet.name) if not owning
    )
    yield alias, Spelling.ALIAS


def alias_of(game: AnyGame, character: AnyCharacter) -> str:
    """What players call a character until they know its name. Empty if it has no other."""
    alias = game.wording.public_name(character.sheet)
    return f"{alias} {character.number}" if alias and character.number else alias


class NameIndex:
    """The same for every reader, and mended one character at a time as the campaign changes."""

    def __init__(self) -> None:
        self.root = Node()
        self._revision = -1
        self._records: dict[int, AnyCharacter] = {}
        self._places: dict[int, list[set[CharacterId]]] = {}

    def catch_up(self, campaign: Campaign) -> None:
        if self._revision == campaign.characters.revision:
            return
        current, game = campaign.characters.by_id, campaign.game
        for who in self._records.keys() - current.keys():
            self._forget(CharacterId(who))
        for who, character in current.items():
            old = self._records.get(who)
            if old is not character and (old is None or _naming(game, old) != _naming(game, character)):
                self._forget(character.id)
                self._learn(character, alias_of(game, character))
        self._records, self._revision = dict(current), campaign.characters.revision

    def _forget(self, who: CharacterId) -> None:
        for owners in self._places.pop(who, ()):
            owners.discard(who)

    def _learn(self, character: AnyCharacter, alias: str) -> None:
        places = self._places[character.id] = []
        for text, spelling in dict.fromkeys(_spellings(character, alias)):
            if text.strip():
                places.append(self.node_for(text).owners.setdefault(spelling, set()))
                places[-1].add(character.id)

    def node_for(self, text: str) -> Node:
        """Made if need be. A node with no owners matches nothing."""
        node = self.root
        for key in keys_of(text):
            node = node.next.get(key) or node.next.setdefault(key, Node())
        return node

    def runs_from(self, keys: Sequence[str], start: int) -> list[tuple[int, Node]]:
        """Each run of words in the trie that begins at `start`, with where it stops. The longest is first."""
        runs, node = [], self.root
        for stop in range(start, len(keys)):
            if (following := node.next.get(keys[stop])) is None:
                break
            node = following
            runs.append((stop + 1, node))
        return runs[::-1]


def _naming(game: AnyGame, character: AnyCharacter) -> object:
    return character.sheet.name, character.former_names, character.number, alias_of(game, character)


_indexes: "WeakKeyDictionary[Campaign, NameIndex]" = WeakKeyDictionary()


def index_of(campaign: Campaign) -> NameIndex:
    if campaign not in _indexes:
        _indexes[campaign] = NameIndex()
    _indexes[campaign].catch_up(campaign)
    return _indexes[campaign]
