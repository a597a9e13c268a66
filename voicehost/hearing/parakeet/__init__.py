"""The Parakeet back end: one pass over a window of sound, and one decoder for all that is listened for."""
