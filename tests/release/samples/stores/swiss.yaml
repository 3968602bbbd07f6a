sandbox: process
limits: {move_time: 1m, start_time: 2m}
bots: [tactician, a=random, b=random, c=tactician, d=random]
format: {kind: swiss, rounds: 3}
games: 6
