"""The World as a vault: a folder of Markdown files, as Obsidian keeps them."""
