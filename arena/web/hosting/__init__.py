"""The process of `arena host` that faces the network. It spools uploads and reads results."""
