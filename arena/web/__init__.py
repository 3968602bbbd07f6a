"""The pages for a browser: served live, written as a static site, or one replay in one file."""
