"""Scenes, questions and rules as HTML and SVG."""
