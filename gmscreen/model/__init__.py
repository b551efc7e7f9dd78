"""What a campaign holds: ids, records, the open Campaign, and questions that only read it."""
