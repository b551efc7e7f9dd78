"""The shape of the reference text, and of house-rule switches."""

from typing import NamedTuple

SETTING = "setting"  # the switch that says which names and phrases a rulebook's game draws on


class Switch(NamedTuple):
    """A ruling that a campaign may change. `choices` gives each value its meaning, the default first."""

    key: str
    title: str
    choices: dict[str, str]


class RuleText(NamedTuple):
    mark: str  # "Rule" if the game's text says so; "Ruling" if it is our reading
    text: str


class Topic(NamedTuple):
    """A topic of the rules reference. Its table's first row is the header. `on_screen` ones are printed."""

    title: str
    passages: tuple[RuleText, ...]
    table: tuple[tuple[str, ...], ...] = ()
    on_screen: bool = True

    @property
    def text(self) -> str:
        cells = (cell for row in self.table for cell in row)
        return " ".join((self.title, *(passage.text for passage in self.passages), *cells))


def rule(text: str) -> RuleText:
    return RuleText("Rule", text)


def ruling(text: str) -> RuleText:
    return RuleText("Ruling", text)


def switch_ruling(switch: Switch, value: str) -> RuleText:
    return ruling(f"{switch.choices[value]} (House rule “{switch.key}”: {value}.)")
