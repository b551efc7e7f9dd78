"""A game master's screen. The public surface is the command line: see docs/command-line.md."""

__version__ = "1.0.0"
