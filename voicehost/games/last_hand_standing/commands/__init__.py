"""Last Hand Standing's own commands of the command line."""
