"""Side-by-side benchmarks; run them with `python -m bench`."""
