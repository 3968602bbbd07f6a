"""The `process` sandbox: a child process with limits. It is no security boundary."""
