"""UK law in the server and at the shell."""
