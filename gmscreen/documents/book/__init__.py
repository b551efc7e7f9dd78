"""The book as blocks, for the screen and for paper."""
