"""The campaign book: its pages, their links, the calendar, and what the log remembers of them."""
