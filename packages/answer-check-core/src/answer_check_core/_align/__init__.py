"""The index of the sources, and each claim beside the facts that it may be about."""
