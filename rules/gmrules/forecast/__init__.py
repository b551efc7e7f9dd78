"""The odds of whole fights, for every game: a duel is solved, and a group's fight is played many times."""
