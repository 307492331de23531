"""The base game, a chapter to a file. Each inherits from those that it relies on."""
