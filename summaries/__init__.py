"""Summaries and the evidence behind each sentence."""
