"""Moodle's grading worksheet and Canvas's gradebook: who is in them, and where the marks go."""
