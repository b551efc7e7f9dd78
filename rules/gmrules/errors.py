"""The one error type that means "tell the user"."""


class UserError(Exception):
    """A request that can't be met. Its message names the cause and is fit to show as it is."""


def quoted(text: str, most: int = 40) -> str:
    """Return a user's text in quotes, shortened and on one line, for a message."""
    flat = " ".join(text[: most * 4].split())
    return f"“{flat}”" if len(flat) <= most else f"“{flat[: most - 1]}…”"
