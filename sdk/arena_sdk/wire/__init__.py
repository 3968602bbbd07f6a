"""The generated messages, and the one place where engine values become messages and back. Private."""
