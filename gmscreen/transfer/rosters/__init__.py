"""Characters from and to spreadsheets and JSON."""
