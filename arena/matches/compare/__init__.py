"""`arena compare`: one match that goes on until it is clear which of two bots is stronger."""
