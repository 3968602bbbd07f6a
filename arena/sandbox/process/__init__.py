"""The `process` sandbox: a child process with limits. It is not a security boundary."""
