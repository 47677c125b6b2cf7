"""`answer-check eval`: measures the rules or a judge on labelled answers."""
