"""Sources indexed once as facts, and each claim aligned with the facts that bear on it."""
