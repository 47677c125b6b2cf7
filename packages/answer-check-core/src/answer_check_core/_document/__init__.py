"""Layout: blocks, tables, records, sentences and words, each traceable to the caller's string."""
