"""The SQLite file: rows, undo steps, upgrades, backups and pictures. It knows no game."""
