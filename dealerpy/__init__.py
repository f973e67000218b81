"""A fast, fair bridge deal generator that runs Dealer scripts."""
