"""Fetching and running the pretrained models."""
