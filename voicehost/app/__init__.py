"""Finds the games, and joins sound, keys, phones and saves to the host."""
