"""One folder a game, each of which declares GAME."""
