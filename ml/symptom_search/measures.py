"""eRisk's four measures of a ranking."""

import ir_measures

from ml.symptom_search.trec import Scores

MEASURES = {"AP": "AP", "R-precision": "Rprec", "P@10": "P@10", "NDCG@1000": "nDCG@1000"}


def score_run(run: Scores, qrels: dict[str, dict[str, int]]) -> dict[str, float]:
    """Means over the judged items. One that the run leaves out scores 0."""
    measures = {name: ir_measures.parse_measure(code) for name, code in MEASURES.items()}
    means = ir_measures.calc_aggregate(measures.values(), qrels, run)
    return {name: float(means[measure]) for name, measure in measures.items()}
