"""Rebuilding the analysis bundle from the corpus and the public data sets."""
