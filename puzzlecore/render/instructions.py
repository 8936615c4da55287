"""The rules to print over several puzzles, so that no word of them is false for any."""

from __future__ import annotations

from collections.abc import Sequence

from puzzlecore.render.document import Entry


def rules_for(entries: Sequence[Entry]) -> str:
    """Paragraphs, one a line. What holds for only some of the puzzles opens with their kind or their numbers."""
    texts = dict.fromkeys((entry.label, entry.puzzle.rules) for entry in entries if entry.puzzle)
    return "\n".join(f"{label}: {rules}" if len(texts) > 1 else rules for label, rules in texts)
