"""One typed, bounded search for how a value follows from others."""
