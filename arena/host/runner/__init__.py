"""The process of a host that checks and plays. No request from the network reaches it."""
