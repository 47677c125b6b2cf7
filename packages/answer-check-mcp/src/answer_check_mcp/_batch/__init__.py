"""Reads and checks many answers from one file."""
