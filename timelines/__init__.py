"""Clients, consent, posts, and what was found or said about them."""
