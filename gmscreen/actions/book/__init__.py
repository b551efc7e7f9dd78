"""Everything that changes the book, or gives players something from it."""
