"""Files, records, JSON and the terminal."""
