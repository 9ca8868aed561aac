"""Background work whose true state is a database row."""
