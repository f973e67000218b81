"""What is done with the deals: actions, statistics and comparisons."""
