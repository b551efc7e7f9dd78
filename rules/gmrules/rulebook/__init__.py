"""A game from one TOML file. It is data: nothing in it runs."""
