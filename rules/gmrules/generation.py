"""The parts of a generated character that every game shares: a name, a look, a manner, a want, a secret."""

from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import NamedTuple

from gmrules.content import Content, Item, NameList, PhraseList, id_for

PERSONAL = ("look", "manner", "want", "secret")
_TRIES = 12


class Request(NamedTuple):
    """The GM's request to the generator. Anything left out is up to the generator."""

    name: str = ""
    role: str = ""
    kind: str = ""
    pc: bool = False
    own_role: str = ""  # one that the content doesn't have, in the GM's words
    # Choices that only some games have, such as a race, by the game's own keys.
    picks: Mapping[str, str] = MappingProxyType({})

    @classmethod
    def of(cls, **chosen: str) -> "Request":
        """Build a request from `role`, `kind` and a game's own keys, leaving out empty choices."""
        role, kind = chosen.pop("role", ""), chosen.pop("kind", "")
        return cls(role=role, kind=kind, picks={key: value for key, value in chosen.items() if value})

    def pick(self, key: str) -> str:
        return self.picks.get(key, "")

    def with_picks(self, **picks: str) -> "Request":
        return self._replace(picks={**self.picks, **picks})

    def overlaid(self, other: "Request") -> "Request":
        """Return this request with each choice that `other` makes in place of its own."""
        return Request(
            name=other.name or self.name,
            role=other.role or self.role,
            kind=other.kind or self.kind,
            pc=other.pc or self.pc,
            own_role=other.own_role or self.own_role,
            picks={**self.picks, **other.picks},
        )


class Randomness:
    """Seeded randomness that remembers what it has handed out, so as not to repeat itself."""

    def __init__(self, seed: int | None = None, used: set[str] | None = None) -> None:
        self.random = Random(seed)
        self.used = set() if used is None else used

    def fresh(self, options: Sequence[str]) -> str:
        choice = ""
        for _ in range(_TRIES if options else 0):
            choice = self.random.choice(options)
            if choice not in self.used:
                break
        self.used.add(choice)
        return choice


def is_among(race: Item | None, names: Sequence[str]) -> bool:
    return race is not None and any(name == race.name or id_for(name) == race.id for name in names)


def invent_name(content: Content, randomness: Randomness, race: Item | None = None) -> str:
    lists = [names for names in content.all(NameList) if names.given]
    own = [names for names in lists if is_among(race, names.races)]
    lists = own or [names for names in lists if not names.races] or lists
    if not lists:
        return "Stranger"
    names, name = randomness.random.choice(lists), ""
    for _ in range(_TRIES):
        name = f"{randomness.fresh(names.given)} {randomness.fresh(names.family)}".strip()
        if name not in randomness.used:
            break
    randomness.used.add(name)
    return name


def invent_line(content: Content, randomness: Randomness, field: str, race: Item | None = None) -> str:
    lists = [phrases for phrases in content.all(PhraseList) if phrases.field == field]
    own = [line for phrases in lists if is_among(race, phrases.races) for line in phrases.lines]
    own = [line for line in own if line not in randomness.used]
    if own and randomness.random.random() < 0.5:
        return randomness.fresh(own)
    return randomness.fresh([line for phrases in lists if not phrases.races for line in phrases.lines])
