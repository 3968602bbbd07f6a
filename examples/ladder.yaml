# What `make run` plays: a round robin of the fast example bots.
name: Example ladder
bots: [random, tactician, strategist]
games: 3000
anchor: random
