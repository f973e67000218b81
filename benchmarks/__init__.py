"""Speed, as ratios measured side by side. Run each from the checkout: `python -m benchmarks.NAME`."""
