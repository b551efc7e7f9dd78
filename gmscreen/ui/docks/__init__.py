"""One folder for each dock. No dock imports another."""
