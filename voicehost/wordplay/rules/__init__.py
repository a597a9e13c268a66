"""The pure parts of word games."""
