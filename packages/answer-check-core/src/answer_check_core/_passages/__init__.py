"""A document as passages: sentences, cells and fields, each under its labels."""
