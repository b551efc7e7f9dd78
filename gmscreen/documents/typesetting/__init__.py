"""The typesetter: blocks to the pages of a PDF. Only this folder uses ReportLab."""
