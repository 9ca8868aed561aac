"""The tables that an automatic evaluation ends in."""

from collections.abc import Sequence

from ml.metrics.presets import MetricModels
from ml.metrics.tables import Results, Table, ablation_table, systems_table
from ml.summarise.systems import ABLATIONS, VARIANTS


def tables(results: Results, models: MetricModels) -> dict[str, Table]:
    """The paper's Table 2 and, if TH-VAE ran beside an ablation, its Table 4."""

    def titled(names: Sequence[str]) -> Results:
        return {VARIANTS[name].title: results[name] for name in VARIANTS if name in names}

    made = {}
    ablations = [name for name in results if name in ABLATIONS] if "thvae" in results else []
    if systems := titled([name for name in results if name not in ablations]):
        made["systems"] = systems_table(systems, next(iter(systems)), models)
    if ablations:
        whole = VARIANTS["thvae"].title
        made["ablations"] = ablation_table(titled(["thvae", *ablations]), whole, models)
    return made
