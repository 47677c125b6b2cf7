"""One file for each finding. A rule compares a claim with the facts aligned to it."""
