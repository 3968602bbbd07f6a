name: Sample
stages: [{format: round_robin}, {format: knockout}]
games: 2
sandbox: process
limits: {move_time: 20s}
rules: {preset: batman, stacking: same, seven_zero: true, jump_in: true, target: 40}
keep_standings: true
