"""What card games share: seats and hands, listening for moves, waiting for people, and pacing the bots."""

from pathlib import Path

PAGE = Path(__file__).with_name("page")
