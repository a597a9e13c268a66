"""The Vosk back end."""
