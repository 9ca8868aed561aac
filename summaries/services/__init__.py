"""Each change to summaries, with its transaction and its audit entry."""
