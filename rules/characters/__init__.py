"""A character in any game: what it holds, its sheet, its export, and edits to it."""
