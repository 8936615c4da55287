"""Draws any scene: one file for each output format."""
