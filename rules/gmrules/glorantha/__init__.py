"""Glorantha by email: a nearly diceless game, made to be run by post."""

from gmrules.glorantha.game import Glorantha

__all__ = ["Glorantha"]
