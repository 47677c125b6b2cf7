"""One reader for each kind of claim. The same readers read the answer and the sources."""
