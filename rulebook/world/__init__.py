"""Where the World’s pages meet play: reveals, the lasting cast, standing and places."""
