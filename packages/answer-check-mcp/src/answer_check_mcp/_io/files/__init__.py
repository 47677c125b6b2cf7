"""Reads the files that people have into text."""
