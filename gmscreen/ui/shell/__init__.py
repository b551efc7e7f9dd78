"""The main window: its commands, menus and layouts, and what runs behind it."""
