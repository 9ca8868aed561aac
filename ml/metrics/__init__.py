"""The automatic evaluation of Song et al. (2024). Only a `Scorer` in use loads torch."""
