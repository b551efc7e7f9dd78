"""What one campaign has chosen for its game."""

from collections.abc import Mapping
from typing import NamedTuple

from gmrules.content import Content


class Setup(NamedTuple):
    """Every part of a game is built from this."""

    title: str
    stat_names: Mapping[str, str]
    content: Content
    house_rules: Mapping[str, str]
    unsuitable: frozenset[str]  # ids of content that random player characters avoid
