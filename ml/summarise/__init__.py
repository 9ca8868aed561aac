"""Turns analysed posts into a two-layer summary."""
