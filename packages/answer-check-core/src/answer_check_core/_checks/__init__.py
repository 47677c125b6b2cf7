"""Pure functions that propose what may be wrong with a statement. None gives a verdict."""
