import csv
import io
import json
import subprocess
import sys
from itertools import product

import pytest

from ml.errors import ExplainedError
from ml.metrics.presets import PRESETS
from ml.metrics.rendering import as_csv, as_data, as_latex
from ml.metrics.significance import confidence_interval, permutation_p_value
from ml.metrics.tables import ablation_table, systems_table

MODELS = PRESETS["small"]


def results(key, **systems):
    return {
        system: {f"t{n}": {key: value} for n, value in enumerate(values)}
        for system, values in systems.items()
    }


def cells(table, key):
    return next(row.cells for row in table.rows if row.metric.key == key)


def test_the_interval_is_students():
    # The standard error is 1 / √3, and tables give t = 4.303 for two degrees of freedom.
    assert confidence_interval([1, 2, 3]) == pytest.approx((-0.484, 4.484), abs=1e-3)
    assert confidence_interval([2, 2]) == (2, 2)
    assert confidence_interval([2]) is None


@pytest.mark.parametrize("differences", [[1, 2, 3], [0, 0], [3, -1, 4, 1, -5, 9, 2, 6]])
def test_a_small_sample_is_tested_against_every_change_of_sign(differences):
    sums = [sum(signed) for signed in product(*[(value, -value) for value in differences])]
    expected = sum(abs(total) >= abs(sum(differences)) for total in sums) / len(sums)
    assert permutation_p_value([value / 10 for value in differences]) == pytest.approx(expected)


def test_a_large_sample_gives_a_repeatable_estimate():
    differences = [1] * 20 + [-1] * 10  # a sign test, whose binomial answer is 0.0987
    assert permutation_p_value(differences) == pytest.approx(0.0987, abs=0.015)
    assert permutation_p_value(differences) == permutation_p_value(differences)


def test_systems_are_paired_on_the_timelines_that_both_have():
    scores = results("ea", thvae=[0.5, 0.5, None, 0.5], llama=[0.6, 0.8, 0.1], naive=[None])
    thvae, llama, naive = cells(systems_table(scores, "thvae", MODELS), "ea")
    assert (thvae.count, thvae.against_reference, naive) == (3, None, None)
    assert (llama.mean, llama.count, llama.interval) == (pytest.approx(0.5), 3, (0, 1))
    test = llama.against_reference
    assert (test.pairs, test.difference, test.p_value) == (2, pytest.approx(0.2), 0.5)


@pytest.mark.parametrize(("timelines", "significant"), [(1, False), (5, False), (6, True)])
def test_the_lowest_perplexity_is_best_and_needs_six_timelines_to_show_it(timelines, significant):
    scores = results("ppl_timeline", thvae=[50] * timelines, llama=[10] * timelines)
    thvae, llama = cells(systems_table(scores, "thvae", MODELS), "ppl_timeline")
    assert (thvae.best, llama.best) == (False, True)
    assert llama.beats_runner_up == llama.against_reference.significant == significant


def test_a_lead_that_comes_from_unshared_timelines_is_not_underlined():
    scores = results("ea", ahead=[0.5] * 6 + [1.0], behind=[0.55] * 6)
    ahead, _ = cells(systems_table(scores, "behind", MODELS), "ea")
    assert ahead.best
    assert not ahead.beats_runner_up


def test_an_ablation_does_not_repeat_the_timeline_summarys_scores():
    scores = results("mhic_sem", whole=[0.6, 0.7], no_phrases=[0.6, 0.5], no_prompts=[0.6, 0.7])
    _, no_phrases, no_prompts = cells(ablation_table(scores, "whole", MODELS), "mhic_sem")
    assert no_phrases.mean == pytest.approx(0.55)
    assert no_prompts is None
    assert all(cells(systems_table(scores, "whole", MODELS), "mhic_sem"))


def test_an_unknown_reference_is_refused():
    with pytest.raises(ExplainedError, match="thvae"):
        systems_table(results("ea", llama=[0.5]), "thvae", MODELS)


@pytest.mark.parametrize("name", ["=1+1", "-keyphrases", "+x", "@x", "\t=1+1"])
def test_csv_keeps_names_as_text_and_negative_scores_as_numbers(name):
    table = systems_table(results("bartscore", **{name: [-3, -2], "b": [-4, -4]}), name, MODELS)
    lines = csv.DictReader(io.StringIO(as_csv(table)))
    first, second = (line for line in lines if line["metric"] == "BARTScore")
    assert first["system"] == first["reference"] == f"'{name.strip()}"
    assert (first["mean"], second["difference"], second["p_value"]) == ("-2.5", "-1.5", "0.5")
    assert MODELS.bartscore in first["models"]


def test_latex_is_escaped_and_marks_the_winner_and_missing_timelines():
    scores = results("ea", **{"a_b & \\c 5%": [0.9] * 7, "d": [0.5] * 6})
    latex = as_latex(systems_table(scores, "d", PRESETS["paper"]))
    assert r"Aspect & Metric & a\_b \& \textbackslash{}c 5\% & d \\" in latex
    assert r"$\underline{\mathbf{0.900}}$ \\ $[0.900, 0.900]$ \\ $p = 0.031$\end" in latex
    assert r"$0.500$ \\ $[0.500, 0.500]$ \\ $n = 6$" in latex
    assert r"PPL\_Timeline ($\downarrow$) & -- & -- \\" in latex
    assert r"snli\_mnli" in latex


def test_plain_data_survives_strict_json():
    scores = results("bartscore", a=[-3.0, -2.0, float("nan")], b=[-4.0, -4.5])
    data = as_data(systems_table(scores, "a", MODELS))
    assert json.loads(json.dumps(data, allow_nan=False)) == data
    assert data["models"]["nli"] == MODELS.nli


def test_tables_are_made_without_the_model_libraries():
    program = """
import sys
from ml.metrics import changes, presets, rendering, scoring, tables
scores = {name: {"1": {"ea": 0.5}, "2": {"ea": 0.7}} for name in "ab"}
rendering.as_csv(tables.systems_table(scores, "a", presets.PRESETS["small"]))
assert not {"torch", "transformers"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", program], check=True)
