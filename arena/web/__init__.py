"""The browser's pages, served live or written as a static site."""
