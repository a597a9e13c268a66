"""What Whisper and Vosk need, as they hear one piece of speech at a time and cannot time its words."""
