"""The checks that every game and every amendment inherits."""
