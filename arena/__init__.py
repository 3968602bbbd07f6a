"""All that an organiser runs. Private: the public Python API is `arena_sdk`."""
