"""Routes, templates and static files.

Private: see docs/promises.md.
"""
