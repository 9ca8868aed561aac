"""Turns records into what a page shows. Nothing here writes."""
