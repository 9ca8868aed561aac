"""Confidence intervals and paired permutation tests over timelines."""

from collections.abc import Sequence

import numpy as np

ALPHA = 0.05
RESAMPLES = 9_999  # Up to 13 pairs have fewer arrangements than this, so their test is exact.


def confidence_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Student's 95% interval for the mean. A bootstrap's is too narrow on a few timelines."""
    from scipy import stats

    if len(values) < 2:
        return None
    margin = stats.t.ppf(1 - ALPHA / 2, len(values) - 1) * stats.sem(values)
    return float(np.mean(values) - margin), float(np.mean(values) + margin)


def permutation_p_value(differences: Sequence[float]) -> float | None:
    """Two-tailed, for the mean of paired differences. The same input gives the same answer."""
    from scipy import stats

    if len(differences) < 2:
        return None
    result = stats.permutation_test(
        (differences,), np.mean, permutation_type="samples", n_resamples=RESAMPLES, rng=0
    )
    return float(result.pvalue)
