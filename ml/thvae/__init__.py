"""TH-VAE and the skeleton baseline of Song et al. (2024). Section numbers are that paper's.

`segments` and `presets` import no torch, so the web process may use them.
"""
