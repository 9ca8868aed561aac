"""The systems of Song et al. (2024), written plainly: one call to the language model at a time."""
