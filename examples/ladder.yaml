# What `make run` plays: the quick example bots, each against each.
name: Example ladder
bots: [random, tactician, strategist]
games: 3000
anchor: random
