"""Options that the server and the commands share, and the checker that they describe."""
