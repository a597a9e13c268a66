"""What word games share: dealing subjects, and judging words."""
