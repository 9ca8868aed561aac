"""Models and algorithms. Plain data in, plain data out; nothing here imports Django."""
