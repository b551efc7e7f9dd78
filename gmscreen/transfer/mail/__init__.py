"""Reading players' mail. Nothing in a message is fetched or run."""
