"""Owning the data: a campaign, a sheet, a story and the roll log as files."""
