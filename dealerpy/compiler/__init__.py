"""A checked program to a plan: what to draw, in which order, and what to test after each seat."""
