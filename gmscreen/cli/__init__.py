"""The command line: parse, call an action, print. Each command imports only what it needs."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from gmrules import UserError


def main(arguments: Sequence[str] | None = None) -> int:
    from gmscreen.cli.parsing import run

    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError):  # there are no streams without a console
            stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        return run(list(sys.argv[1:] if arguments is None else arguments))
    except UserError as error:
        print(f"gmscreen: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
