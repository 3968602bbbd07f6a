"""`tune`, and `Evaluator` for people's own optimisers."""
