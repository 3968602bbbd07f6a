# Run build.sh first. Or delete this file, and the Dockerfile is used.
command: ./rusty
