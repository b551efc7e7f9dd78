"""The list of commands, and what they share."""

import argparse
import json
import re
import sys
from fractions import Fraction
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from gmrules import UserError
from gmscreen import __version__

# Command -> its module, and what it does. A module has `NAME_options(parser)` and `NAME_command(arguments)`.
COMMANDS = {
    "new": ("files", "make a campaign"),
    "rules": ("files", "check a rulebook"),
    "roll": ("dice", "roll dice"),
    "odds": ("dice", "give the exact odds of a roll"),
    "races": ("characters", "list the Gloranthan races"),
    "npc": ("characters", "generate characters"),
    "add": ("characters", "add a character"),
    "set": ("characters", "edit a character"),
    "reveal": ("characters", "set what players know of a character, or give a clue or an area"),
    "give": ("characters", "move a possession or money"),
    "list": ("characters", "list the roster"),
    "fight": ("play", "play one exchange"),
    "forecast": ("play", "give the odds of an exchange"),
    "hurt": ("health", "hurt a character or a side"),
    "heal": ("health", "heal a character or a side"),
    "condition": ("health", "give a character or a side a condition"),
    "time": ("clock", "show or advance the game's clock"),
    "note": ("play", "log a note"),
    "log": ("play", "print the log"),
    "page": ("book", "make, change or show a page of the book"),
    "map": ("maps", "make, change or show a map"),
    "handout": ("handouts", "make, change or show a handout"),
    "find": ("book", "search everything"),
    "date": ("book", "show, advance or set the game date"),
    "mail": ("mail", "take in players' mail as orders"),
    "undo": ("play", "undo one step"),
    "redo": ("play", "redo one step"),
    "export": ("files", "write a PDF, Markdown, text or data file"),
    "import": ("importing", "add an adventure, a roster, a content pack, or a folder of Markdown"),
    "table": ("importing", "roll on a table file"),
}


class Output(NamedTuple):
    text: str
    value: Any


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}. See “{self.prog} --help”.")

    def parse_with_negatives(self, arguments: list[str]) -> argparse.Namespace:
        """Parse the arguments, taking "-1,0,1" and "-1+d6" for values rather than options."""
        # argparse takes whatever starts with a space for a value.
        shielded = {one: f" {one}" for one in arguments if re.match(r"-[\d(]|-d[\d%F]", one)}

        def as_typed(value: object) -> object:
            if isinstance(value, list):
                return list(map(as_typed, value))
            is_shielded = isinstance(value, str | Path) and str(value) in shielded.values()
            return type(value)(str(value)[1:]) if is_shielded else value  # type: ignore[call-arg]

        parsed = self.parse_intermixed_args([shielded.get(one, one) for one in arguments])
        return argparse.Namespace(**{key: as_typed(value) for key, value in vars(parsed).items()})

    def campaign_option(self, required: bool = True) -> None:
        self.add_argument(
            "-c", "--campaign", metavar="FILE", type=Path, required=required, help="the campaign"
        )

    def dice_options(self) -> None:
        source = self.add_mutually_exclusive_group()
        source.add_argument("--seed", metavar="N", type=int, help="repeat a result")
        source.add_argument(
            "--dice", metavar="FACES", default="", help="the faces of real dice, as in 3,4,6,6"
        )

    def reader_option(self, default: str | None = None) -> None:
        self.add_argument(
            "--for",
            dest="reader",
            metavar="WHO",
            default=default,
            help="gm, players, or a player or their character",
        )


def _window_parser() -> Parser:
    listing = "\n".join(f"  {name:10}{about}" for name, (_, about) in COMMANDS.items())
    parser = Parser(
        "gmscreen",
        "gmscreen [FILE]\n       gmscreen COMMAND ...",
        "A game master's screen. With no command, it opens the window.",
        f"commands (each has its own --help):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a campaign; else the last one, else the example"
    )
    parser.add_argument("--version", action="version", version=f"gmscreen {__version__}")
    return parser


def _open_window(arguments: list[str]) -> int:
    if arguments and re.fullmatch(r"\w+", arguments[0]) and not Path(arguments[0]).exists():
        from gmrules.matching import did_you_mean

        raise UserError(
            f"“{arguments[0]}” is neither a command nor a file.{did_you_mean(arguments[0], COMMANDS)}"
        )
    path = _window_parser().parse_args(arguments).file
    from gmscreen.ui.launch import launch

    return launch(path)


def _for_json(value: object) -> str:
    if not isinstance(value, Fraction):
        raise TypeError(value)
    return f"{value.numerator}/{value.denominator}" if value.denominator > 1 else str(value)


def printable(text: str) -> str:
    """Return text with its control codes replaced, so that users' text can't drive the terminal."""
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


def warn(messages: list[str]) -> None:
    for message in messages:
        print(f"gmscreen: warning: {printable(message)}", file=sys.stderr)


def run(arguments: list[str]) -> int:
    if arguments[:1] == ["--json"] and arguments[1:]:
        arguments = [arguments[1], "--json", *arguments[2:]]
    if not arguments or arguments[0] not in COMMANDS:
        return _open_window(arguments)
    name = arguments[0]
    module = import_module(f"gmscreen.cli.{COMMANDS[name][0]}")
    parser = Parser(f"gmscreen {name}", description=COMMANDS[name][1].capitalize() + ".", allow_abbrev=False)
    parser.add_argument("--json", action="store_true", help="print one JSON value")
    getattr(module, f"{name}_options")(parser)
    parsed = parser.parse_with_negatives(arguments[1:])
    output: Output = getattr(module, f"{name}_command")(parsed)
    if parsed.json or output.text:
        print(
            json.dumps(output.value, default=_for_json) if parsed.json else printable(output.text), flush=True
        )
    return 0
