"""The parts of `wheels`: what runs inside pip, how far it has come, and why it found no wheels."""
