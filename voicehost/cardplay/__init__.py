"""What card games share: seats and hands, listening for moves, waiting for people, and pacing the bots."""
