"""One package per game. The rest of the program finds them through entry points."""
