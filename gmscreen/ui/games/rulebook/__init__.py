"""The one set of widgets that serves every rulebook."""
