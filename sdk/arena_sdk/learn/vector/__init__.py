"""The parts of `vector_env`. Private. Only `pool` may be imported without the extras."""
