"""Control builds maps and shows them."""
