"""A hosted contest. The network process uses `Portal` alone, and the runner does all the rest."""
