"""Natural-language inference: does one text follow from another?"""

from ml.runtime.hub import model_folder


class EntailmentModel:
    def __init__(self, model: str) -> None:
        from sentence_transformers import CrossEncoder
        from transformers.utils import logging

        logging.disable_progress_bar()
        self._model = CrossEncoder(str(model_folder(model)), local_files_only=True)
        labels = {name.lower(): column for name, column in self._model.config.label2id.items()}
        self._column = labels["entailment"]

    def entailment(self, premise: str, claim: str) -> float:
        """The probability that the claim follows from the premise."""
        [row] = self._model.predict([(premise, claim)], apply_softmax=True, show_progress_bar=False)
        return float(row[self._column])
