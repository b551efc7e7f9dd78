"""Glorantha adds nothing to the dice tray: its few rolls belong to conflicts."""


def stat_rolls(tray: object) -> None:
    return None
