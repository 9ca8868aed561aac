"""Ranks sentences by their relevance to the 21 symptoms, as in eRisk's search task."""
