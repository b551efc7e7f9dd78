"""Small widgets that know nothing of campaigns."""
