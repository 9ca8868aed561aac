"""People, their roles and how they join."""
