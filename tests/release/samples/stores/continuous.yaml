sandbox: process
limits: {move_time: 1m, start_time: 2m}
bots: [tactician, a=random, b=random, c=tactician]
format: {kind: continuous, cap: 24}
games: 4
