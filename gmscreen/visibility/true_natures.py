"""Finding words such as "the troll", which give away what someone with an alias really is."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from weakref import WeakKeyDictionary

from gmrules.character import Sheet
from gmrules.game import AnyGame
from gmrules.ids import CharacterId
from gmrules.npcs import covers
from gmrules.npcs.vocabulary import known_terms
from gmrules.plurals import singular
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import AnyCharacter

DETERMINER = re.compile(r"(?i)\b(?:the|that|this|those|these)(?= )")
_NEXT_WORD = re.compile(r"[ *_]+([^\W_]+(?:-[^\W_]+)*)")
_ENDS_A_PHRASE = re.compile(
    r"an?|the|of|and|or|no|one|any|some|every|each|his|her|their|in|to|for|with|is|was"
)
_LONGEST_PHRASE = 4  # words after the determiner


class _Natures:
    """What each alias in a campaign hides. A sheet is read again only when it has changed."""

    def __init__(self) -> None:
        self._revision = -1
        self._read: dict[CharacterId, tuple[Sheet, set[str]]] = {}
        self._whose: dict[str, list[CharacterId]] = {}

    def by_noun(self, campaign: Campaign) -> dict[str, list[CharacterId]]:
        """Return the characters with an alias, the newest first, by each noun for what the alias hides."""
        if self._revision != campaign.characters.revision:
            self._revision, self._whose = campaign.characters.revision, defaultdict(list)
            aliased = [one.id for one in campaign.characters.outlines.values() if one.sheet.alias]
            for character in (campaign.characters[who] for who in reversed(aliased)):
                if self._read.get(character.id, (None,))[0] is not character.sheet:
                    self._read[character.id] = (
                        character.sheet,
                        _hidden_by_alias(campaign.game, character.sheet),
                    )
                for noun in () if character.deleted else self._read[character.id][1]:
                    self._whose[noun].append(character.id)
        return self._whose


_natures: "WeakKeyDictionary[Campaign, _Natures]" = WeakKeyDictionary()


def _hidden_by_alias(game: AnyGame, sheet: Sheet) -> set[str]:
    # A job is a secret only in a disguise: "the tall guest" may be an innkeeper for all to see.
    nouns = covers.natures_of(game, sheet, with_job=covers.cover_of(game, sheet) is not None)
    return nouns - set(map(singular, sheet.alias.lower().split()))


def phrases_in(campaign: Campaign, text: str) -> Iterator[tuple[int, int, str, list[CharacterId]]]:
    """Yield the span and noun of each phrase such as "the old troll", with those whose alias hides that."""
    determiners = list(DETERMINER.finditer(text))
    natures = _natures.setdefault(campaign, _Natures()).by_noun(campaign) if determiners else {}
    for determiner in determiners if natures else ():
        stop, has_only_adjectives = determiner.end(), True
        for _ in range(_LONGEST_PHRASE):
            if not (found := _NEXT_WORD.match(text, stop)) or _ENDS_A_PHRASE.fullmatch(found[1].lower()):
                break
            word, stop = found[1].lower(), found.end()
            whose = natures.get(noun := singular(word), [])
            # In "the vicar fears trolls", the plural starts a phrase of its own.
            if whose and (noun == word or (has_only_adjectives and whose[1:])):
                yield determiner.start(), stop, noun, whose
                break
            term = known_terms(campaign.game).get(word)
            has_only_adjectives &= not (word.endswith("s") or (term and term.part not in ("look", "temper")))


def is_any(campaign: Campaign, noun: str, is_met_openly: Callable[[AnyCharacter], bool]) -> bool:
    """Return whether a reader has met anyone of a sort who is in no disguise, whom the noun may mean."""
    game = campaign.game
    return any(
        noun in covers.natures_of(game, one.sheet, with_job=True)
        and covers.cover_of(game, one.sheet) is None
        and is_met_openly(one)
        for one in campaign.characters.mentioning(noun[:-1])
    )
