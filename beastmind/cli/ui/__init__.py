"""The terminal's parts: prompts, menus and screens."""
