"""The terminal's board and keys."""
