"""Counting instead of dealing."""
