"""The one Markdown parser, and our rules for it. Each imports markdown-it late, since launch needs none."""
