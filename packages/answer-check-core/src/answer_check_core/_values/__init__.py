"""Exact values, and what it means for two of them to agree."""
