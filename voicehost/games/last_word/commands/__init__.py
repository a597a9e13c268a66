"""Last Word's own commands of the command line."""
