"""When things happened: time expressions, and the events that they date."""
