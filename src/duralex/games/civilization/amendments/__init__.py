"""Amendments, a file to each variant."""
