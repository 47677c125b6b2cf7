"""The answer-check MCP server and command line."""
