"""The files that users write, and the settings that they stand for."""
