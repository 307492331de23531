"""The rules, in the order in which they rest on each other."""
