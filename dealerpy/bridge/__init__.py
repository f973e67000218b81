"""The game itself, with no notion of scripts."""
