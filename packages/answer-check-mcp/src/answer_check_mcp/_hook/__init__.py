"""The Claude Code Stop hook."""
