"""The model-backed metrics, with small real models."""

from dataclasses import replace
from math import exp

import pytest
import torch
from torchmetrics.functional.text import bert_score
from transformers import AutoTokenizer, BartConfig, BartForSequenceClassification

from ml.errors import ModelUnavailableError
from ml.metrics.bertscore import TokenEncoder, bertscore_recall
from ml.metrics.cases import Case
from ml.metrics.evidence import agreed_evidence
from ml.metrics.judge import load_judge
from ml.metrics.presets import PRESETS, MetricModels
from ml.metrics.pretrained import Tokens
from ml.metrics.registry import METRICS
from ml.metrics.scoring import Scorer
from ml.runtime.hub import model_folder
from ml.runtime.nli import ENTAILMENT
from ml.summarise.summary import RawSummary
from ml.timeline import Span

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
TINY = PRESETS["tiny"]
CASE = Case(
    posts=["I cannot sleep at night.", "I lost my job today.", "I can't get any sleep."],
    gold_summaries=["The person sleeps badly. The person is unemployed."],
    highlights=[{0: [Span(2, 23)], 1: [Span(2, 13)]}, {2: [Span(0, 21)]}],
)
FAITHFUL = RawSummary(
    "The person has trouble sleeping. The person has no job.", "I cannot sleep. I lost my job."
)
INVENTED = RawSummary(
    "The person sleeps very well. The person never sleeps.", "I won a prize. My cat is ill."
)


@pytest.fixture(scope="module")
def scorer():
    return Scorer(TINY)


def test_a_faithful_summary_beats_an_invented_one(scorer):
    steps = []
    faithful = scorer.score(CASE, FAITHFUL, lambda *step: steps.append(step))
    invented = scorer.score(CASE, INVENTED)
    assert list(faithful) == list(METRICS)
    assert steps[-1] == (len(METRICS), len(METRICS))
    for key, metric in METRICS.items():
        assert metric.bounds[0] <= faithful[key] <= metric.bounds[1]
    for key in ("mhic_sem", "gold_recall", "fc_timeline", "fc_expert", "intra_nli"):
        assert faithful[key] > invented[key] + 0.1, key


def test_a_system_without_a_timeline_summary_is_scored_like_the_papers_naive_one(scorer):
    scores = scorer.score(CASE, replace(FAITHFUL, timeline=""))
    measured = {key for key, value in scores.items() if value is not None}
    assert measured == {"gold_recall", "fc_expert", "intra_nli", "ppl_high_level"}


def test_a_case_without_annotations_has_no_scores_that_need_them(scorer):
    scores = scorer.score(Case(CASE.posts), FAITHFUL)
    missing = {key for key, value in scores.items() if value is None}
    assert missing == {"mhic_sem", "gold_recall", "fc_expert"}


def test_an_empty_output_has_no_scores_and_loads_no_model(tmp_path):
    scorer = Scorer(MetricModels(*[str(tmp_path)] * 2, 1, *[str(tmp_path)] * 3))
    assert scorer.score(CASE, RawSummary(" ...\n")) == dict.fromkeys(METRICS)
    with pytest.raises(ModelUnavailableError, match="could not be loaded"):
        scorer.score(CASE, FAITHFUL)


def test_paraphrased_highlights_are_matched(scorer):
    assert agreed_evidence(CASE, scorer.span_encoder.embed) == ["I can't get any sleep"]


def test_bertscore_agrees_with_torchmetrics(scorer):
    references = ["cannot sleep at night", "Mum only cares about my brother, and I'm so alone 😭"]
    candidates = ["I lie awake until 4am every single night.", "They feel lonely."]
    vectors = scorer.token_encoder.token_vectors(references + candidates)
    for n, (reference, candidate) in enumerate(zip(references, candidates, strict=True)):
        expected = bert_score(candidate, reference, str(model_folder(MINILM)), num_layers=5)
        recall = bertscore_recall(vectors[n], vectors[n + 2])
        precision = bertscore_recall(vectors[n + 2], vectors[n])
        assert recall == pytest.approx(float(expected["recall"]), abs=1e-5)
        assert precision == pytest.approx(float(expected["precision"]), abs=1e-5)


def test_a_layer_that_the_model_lacks_is_refused():
    with pytest.raises(ModelUnavailableError, match="no layer 10"):
        TokenEncoder(MINILM, 10)


def test_encoders_read_to_the_end_of_a_long_text(scorer):
    opening = "The day was long. " * 110
    (tokens,) = scorer.token_encoder.token_vectors([opening])
    assert len(tokens) == 5 * 110
    one, other = scorer.span_encoder.embed([opening + "I wept.", opening + "We won the cup."])
    assert one @ other < 0.999


def test_no_pair_of_sentences_is_too_long_for_the_nli_model(scorer):
    text = "a1!§" * 79
    encode = Tokens(TINY.nli).tokenizer.encode
    parts = scorer.judge.sentences(text)
    assert len(parts) > 1
    assert all(len(encode(f"The individual wrote: {part}", part)) <= 512 for part in parts)


def test_a_bart_judge_reads_a_post_that_holds_its_end_marker(tmp_path):
    sizes = {"encoder_layers": 1, "decoder_layers": 1, "encoder_ffn_dim": 8, "decoder_ffn_dim": 8}
    labels = {"contradiction": 0, "neutral": 1, "entailment": 2}
    names = dict(enumerate(labels))
    config = BartConfig(d_model=16, label2id=labels, id2label=names, **sizes)
    BartForSequenceClassification(config).save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(model_folder("facebook/bart-base")).save_pretrained(tmp_path)
    pairs = [("Best day ever </s>", "I am glad."), ("Best day ever", "I am glad.")]
    assert load_judge(str(tmp_path)).probabilities(pairs, ENTAILMENT).shape == (2,)


def next_token_log_probability(logits, token):
    return logits[0, -1].log_softmax(0)[token].item()


def test_bartscore_is_the_mean_log_probability_of_decoding_the_target(scorer):
    network, tokenizer = scorer.bart.network, scorer.bart.tokens.tokenizer
    source = tokenizer("I lost my job.", return_tensors="pt").input_ids.to(network.device)
    decoded, steps = [network.config.decoder_start_token_id], []
    for token in tokenizer("They have no work.").input_ids:
        so_far = torch.tensor([decoded], device=network.device)
        logits = network(source, decoder_input_ids=so_far).logits
        steps.append(next_token_log_probability(logits, token))
        decoded.append(token)
    scores = scorer.score(Case([]), RawSummary("They have no work.", "I lost my job."))
    assert scores["bartscore"] == pytest.approx(sum(steps) / len(steps), abs=1e-4)


def test_bartscore_gives_each_part_of_a_long_target_its_best_source(scorer, monkeypatch):
    bart, parts = scorer.bart, ["I lost my job.", "My dog is very old now."]
    sizes = [bart.tokens.count(part) + 1 for part in parts]
    best = [max(bart.score(source, part) for source in parts) for part in parts]
    expected = (best[0] * sizes[0] + best[1] * sizes[1]) / sum(sizes)
    monkeypatch.setattr(bart.tokens, "limit", max(sizes))
    assert bart.score(" ".join(parts), " ".join(parts)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "limit", "window_starts"),
    [
        ("I feel sad today.", 1022, [0] * 5),
        ("I feel very low and tired.", 4, [0, 0, 0, 2, 2, 4, 4]),
    ],
)
def test_perplexity_scores_every_token_once(scorer, monkeypatch, text, limit, window_starts):
    network, tokenizer = scorer.fluency.network, scorer.fluency.tokens.tokenizer
    ids = [tokenizer.bos_token_id, *tokenizer(text).input_ids]
    steps = []
    for place, start in zip(range(1, len(ids)), window_starts, strict=True):
        logits = network(torch.tensor([ids[start:place]], device=network.device)).logits
        steps.append(next_token_log_probability(logits, ids[place]))
    monkeypatch.setattr(scorer.fluency.tokens, "limit", limit)
    assert scorer.fluency.perplexity(text) == pytest.approx(exp(-sum(steps) / len(steps)), rel=1e-3)
