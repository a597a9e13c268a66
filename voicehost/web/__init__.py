"""The web server and the pages' frame. They know no game."""
