"""Playing many games.

Private: see docs/promises.md.
"""
