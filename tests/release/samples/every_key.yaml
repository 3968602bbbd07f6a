# Every key but `format`, which cannot stand beside `stages`. This ladder is read, and never played.
name: Every key
bots:
  - tactician
  - ./careless.py
  - Otter=./crasher.py
  - {name: Heron, bot: random, team: red}
  - {name: Old otter, bot: Otter@1}
  - {from: league.yaml, top: 8}
stages:
  - {format: {kind: continuous, cap: 2e3, until: 2031-05-31 18:00 UTC}, advance: 12}
  - {format: round_robin, groups: 2, advance: 9, games: 30}
  - {format: {kind: gauntlet, against: [strategist]}}
  - {format: {kind: swiss, rounds: 3}, advance: 3}
  - knockout
games: 2_000
anchor: tactician
teammates_meet: yes
seed: any text
rules:
  preset: party
  hand_size: 5
  dealer: cut
  wild_four: strict
  draw_when: no_match
  draw_until_playable: true
  play_drawn: must
  missed_uno: draw 4
  refill: turn_over
  finish: first_out
  target: 200
  scoring: own
  stacking: any
  seven_zero: false
  jump_in: false
  extra_cards:
    - {name: Storm, symbol: WX, count: 3, points: 30, effects: [others_draw 1, reverse]}
  max_turns: 500
  max_rounds: 20
  theme: cars
seats: 3
limits: {move_time: 0.25s, time_bank: 1m30s, start_time: 45s, memory: 1GiB, cpus: 0.5, processes: 32, tables: 8}
penalties: {illegal: forfeit, timeout: draw 5, crash: draw 1, strikes: 7}
sandbox: docker
base_image: python:3.12-slim
runtime: runsc
package_index: file:///wheels
allow_dockerfiles: true
