"""What every game's rules have in common."""
