"""A post’s Markdown, and the [[rolls]] in it. Those in code or in a quotation are only text."""
