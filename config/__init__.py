"""The bundled game files, installed as puzzlecore.config."""
