"""Fit and evaluate the classifiers. Only this package needs scikit-learn."""

from ml.temporal.events.training.evaluation import Score, evaluate_events
from ml.temporal.events.training.fitting import TrainingReport, train_events

__all__ = ["Score", "TrainingReport", "evaluate_events", "train_events"]
