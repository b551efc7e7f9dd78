"""What one campaign has chosen for its game."""

from collections.abc import Mapping
from typing import NamedTuple

from gmrules.content import Content


class Setup(NamedTuple):
    """A campaign's content and house rules, from which every part of its game is built."""

    title: str
    stat_names: Mapping[str, str]
    content: Content
    house_rules: Mapping[str, str]
    unsuitable: frozenset[str]  # ids of content that random player characters avoid
