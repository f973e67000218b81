"""Script text to a checked program. Nothing here loads NumPy."""
