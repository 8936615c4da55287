"""One comparison a file. Its docstring is its title and method, and `measure()` yields its rows."""
