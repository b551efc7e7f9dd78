"""The book as a folder of Markdown, as Obsidian keeps one."""
