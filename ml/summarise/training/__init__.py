"""Trains the writer's and the checker's adapters from the written case notes."""
