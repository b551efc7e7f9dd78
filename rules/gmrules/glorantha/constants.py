"""The game's numbers."""

import tomllib
from importlib.resources import files
from typing import Any, Literal

Stat = Literal["phs", "con", "prc", "pow", "dex", "cha"]
Tier = Literal["primary", "secondary", "tertiary"]

RACIAL_STATS: tuple[Stat, ...] = ("phs", "con", "prc", "pow", "dex", "cha")
STATS: dict[str, str] = {key: key.capitalize() for key in (*RACIAL_STATS, "rank")}
TIER_DROP: dict[Tier, int] = {"primary": 0, "secondary": 1, "tertiary": 3}
TIER_SLOTS: dict[Tier, int] = {"primary": 2, "secondary": 6}
BUDGET = 23
MAX_TRAITS = 3
MASTERY = 90
PRIEST_POW = 4
LORD_POW = 3
HIGHEST_LAY_RANK = 6
SHILLINGS_PER_CREDIT = 500
MAX_HELP = 3


def read_table(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(name).read_text(encoding="utf-8"))


_TABLES = read_table("constants.toml")
RANKS: list[dict[str, Any]] = _TABLES["ranks"]
RUNE_PRICES: list[list[int]] = _TABLES["rune_prices"]
FLAWS: dict[str, str] = _TABLES["flaws"]


def rank_row(rank: int) -> dict[str, Any]:
    return RANKS[min(max(rank, 1), len(RANKS)) - 1]


def _triangle(n: int) -> int:
    return max(0, n) * (n + 1) // 2


def battle_credits(rank_plus_cha: int) -> int:
    return _triangle(rank_plus_cha - 3)


def rune_credits(rank: int, cha: int = 0, power: int = 0) -> int:
    return max(0, _triangle(rank - 2) + cha - power) if rank > 1 else 0


def minimum_age(rank: int) -> int:
    return 20 + 5 * max(0, rank - 3)
