"""Where a bot runs: a container or a child process, behind one interface."""
