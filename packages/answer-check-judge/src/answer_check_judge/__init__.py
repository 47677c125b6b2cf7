"""Model judges for answer-check: a model reads the prose that rules cannot."""
