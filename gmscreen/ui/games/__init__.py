"""Each game's own widgets, and the description through which shared code finds them."""
