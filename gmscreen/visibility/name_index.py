"""Every spelling of every character's name, in a trie of words: one pass over a text finds them all."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from weakref import WeakKeyDictionary

from gmrules.game import AnyGame
from gmrules.ids import CharacterId
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import AnyCharacter
from gmscreen.visibility.letters import HYPHENS, keys_of, spelt_out

# A word of a name, and the 's that may follow it.
_NAME_WORD = re.compile(rf"""((?:[^\s\d,.;:()"“”'’/_・·{HYPHENS}]|['’](?!s\b))+)(['’]s\b)?""")
_APOSTROPHE = re.compile("['’]")
# A Korean, Chinese or Japanese name, whose family name and given name have no space between them.
_RUN_TOGETHER = re.compile("[\uac00-\ud7af]{3,4}|[\u3400-\u9fff]{3,4}")
_LONGEST_RUN = 3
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
    PART = auto()  # a telling word of a name, present or former, or a short run that ends in one
    FIRST = auto()  # the first telling word of the present name
    WORD = auto()  # any word or part of the present name


@dataclass(eq=False, slots=True)
class Node:
    """A run of words: the words that may follow, and whose spelling it is so far."""

    next: "dict[str, Node]" = field(default_factory=dict)
    owners: dict[Spelling, set[CharacterId]] = field(default_factory=dict)

    def of(self, spelling: Spelling) -> list[CharacterId]:
        return sorted(self.owners.get(spelling, ()))


def _words_of(name: str) -> list[tuple[str, str]]:
    return _NAME_WORD.findall(unicodedata.normalize("NFC", name))


def _is_telling(word: str) -> bool:
    return len(word) > 1 and not word.islower() and word.lower() not in _COMMON


def _pieces(word: str) -> list[str]:
    """What one word of a name may be cut down to: "Arcy" or "Darcy" for "D'Arcy", "민수" for "김민수"."""
    if _RUN_TOGETHER.fullmatch(word):
        return [word[-2:], word[:2]] if len(word) == 4 else [word[-2:]]
    pieces = _APOSTROPHE.split(word)
    return [*filter(_is_telling, pieces), "".join(pieces)] if pieces[1:] else []


def _parts(words: Sequence[str]) -> Iterator[str]:
    """The telling words, their pieces, and the runs that end in one, as "Anne-Marie" and "van Gogh" do."""
    for last, word in enumerate(words):
        if not _is_telling(word):
            continue
        yield from (word, *_pieces(word))
        for first in reversed(range(max(0, last + 1 - _LONGEST_RUN), last)):
            if words[first].lower() in _COMMON or last - first + 1 == len(words):
                break
            yield " ".join(words[first : last + 1])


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
        telling = list(_parts([word for word, _ in _words_of(bare)]))
        yield from ((part, Spelling.PART) for part in telling)
        if telling and kind is Spelling.WHOLE and not character.number:
            yield telling[0], Spelling.FIRST
    # "Vorlag's dog" doesn't make "Vorlag" a word for the dog.
    own = [word for word, owning in _words_of(character.sheet.name) if not owning]
    yield from ((word, Spelling.WORD) for word in (*own, *_parts(own)))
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
            for typed in {text, spelt_out(text)} if text.strip() else ():
                places.append(self.node_for(typed).owners.setdefault(spelling, set()))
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
