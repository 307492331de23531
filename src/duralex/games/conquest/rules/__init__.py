"""The base game, a chapter to a file. Each chapter inherits from those that it relies on."""
