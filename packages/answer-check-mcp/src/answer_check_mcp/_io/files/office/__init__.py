"""Word, Excel and PowerPoint files. Each reader imports its library, so import it late."""
