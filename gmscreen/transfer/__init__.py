"""Files in and out: tables, rosters, content packs and archives."""
