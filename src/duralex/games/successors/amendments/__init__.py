"""One file for each sheet of amendments."""
