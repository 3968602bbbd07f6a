sandbox: process
limits: {move_time: 1m, start_time: 2m}
seed: released
name: Stages
anchor: tactician
bots: [tactician, {name: a, bot: random, team: red}]
stages:
  - {format: {kind: swiss, rounds: 3}, groups: 2, advance: 7}
  - {format: {kind: gauntlet, against: [random]}, games: 2}
  - knockout
games: 4
