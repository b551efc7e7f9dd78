"""Reading tables, rosters and content packs as people save them."""
