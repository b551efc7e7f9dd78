"""Everything that changes a campaign, one topic a file. Each action is one step to undo."""
