"""Builds the images that containers start from."""
