"""Builds a game's board, a picture and its geometry, from one board file."""
