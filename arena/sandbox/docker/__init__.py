"""The `docker` sandbox: containers, their restrictions, and their way to the referee."""
