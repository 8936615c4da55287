"""The formats that logic puzzles are read from and written in. They know no kind by name."""
