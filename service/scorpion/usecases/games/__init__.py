"""Starting, playing and reading games."""
