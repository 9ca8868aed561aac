"""The models that score a summary. Each is a hub name or a local folder."""

from dataclasses import dataclass


@dataclass(frozen=True)
class MetricModels:
    nli: str
    bertscore: str
    bertscore_layer: int  # counted from 1
    bartscore: str
    perplexity: str
    similarity: str  # matches one annotator's highlights with another's

    @property
    def description(self) -> str:
        return (
            f"NLI: {self.nli}; BERTScore: {self.bertscore}, layer {self.bertscore_layer}; "
            f"BARTScore: {self.bartscore}; perplexity: {self.perplexity}; "
            f"highlight similarity: {self.similarity}"
        )


# The paper names no model for BERTScore or BARTScore, so these are those metrics' usual ones.
PRESETS = {
    "small": MetricModels(
        nli="facebook/bart-large-mnli",
        bertscore="FacebookAI/roberta-base",
        bertscore_layer=10,
        bartscore="facebook/bart-large-cnn",
        perplexity="openai-community/gpt2",
        similarity="sentence-transformers/all-mpnet-base-v2",
    ),
    "paper": MetricModels(
        nli="ynie/roberta-large-snli_mnli_fever_anli_R1_R2_R3-nli",
        bertscore="FacebookAI/roberta-large",
        bertscore_layer=17,
        bartscore="facebook/bart-large-cnn",
        perplexity="openai-community/gpt2-xl",
        similarity="sentence-transformers/msmarco-distilbert-base-v3",
    ),
    "tiny": MetricModels(  # for trying things out; its figures mean little
        nli="cross-encoder/nli-deberta-v3-small",
        bertscore="sentence-transformers/all-MiniLM-L6-v2",
        bertscore_layer=5,
        bartscore="google-t5/t5-small",
        perplexity="distilbert/distilgpt2",
        similarity="sentence-transformers/all-MiniLM-L6-v2",
    ),
}
DEFAULT_PRESET = "small"
