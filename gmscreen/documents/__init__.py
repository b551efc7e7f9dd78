"""Logs, sheets, cards, handouts and reports, as one small block model that becomes PDF, Markdown or text."""
