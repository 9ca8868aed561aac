"""Errors whose message is meant for the person using the product."""


class ExplainedError(Exception):
    """A failure with a known cause. The message says what to do and never holds post text."""


class ModelUnavailableError(ExplainedError):
    """A model could not be downloaded or loaded."""
