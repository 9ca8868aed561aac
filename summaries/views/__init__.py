"""The client page, and what a clinician does on it."""
