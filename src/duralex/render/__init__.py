"""Scenes, questions and rules as HTML and SVG.

Private: see docs/promises.md.
"""
