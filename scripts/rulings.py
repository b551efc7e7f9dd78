"""Writes docs/rulings.md from the text that the Reference dock shows."""

from collections.abc import Iterator
from pathlib import Path

from gmrules.game import Game
from gmrules.games import GAMES

PAGE = Path(__file__).parent.parent / "docs" / "rulings.md"
_OPENING = """# Rulings

Each game's text is a page or two long, and leaves things open. These are our readings. The Reference
dock (**Ctrl+B**) shows them beside the rules. House rules are switched in Settings (**Ctrl+,**).
A change is logged, and never rewrites what has happened. The GM can overrule any result, and the log says so.

`scripts/rulings.py` makes this page from the games' own reference text."""


def _parts() -> Iterator[str]:
    yield _OPENING
    for game in (Game(definition) for definition in GAMES.values()):
        yield f"## {game.title}"
        for switch in game.definition.switches:
            rows = (f"| `{value}` | {meaning} |" for value, meaning in switch.choices.items())
            yield f"### House rule `{switch.key}`: {switch.title[0].lower()}{switch.title[1:]}"
            yield "\n".join(("| Value, the default first | Meaning |", "|---|---|", *rows))
        for topic in game.wording.reference():
            ours = [p.text for p in topic.passages if p.mark == "Ruling" and "(House rule" not in p.text]
            if ours:
                yield f"### {topic.title}"
                yield "\n".join(f"- {text}" for text in ours)


def page() -> str:
    return "\n\n".join(_parts()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
