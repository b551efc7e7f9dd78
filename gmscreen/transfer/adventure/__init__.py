"""Taking in a published adventure: one file becomes pages, templates and tables."""
