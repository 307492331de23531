"""Amendments: the extension, its scenarios, and other readings of its text."""
