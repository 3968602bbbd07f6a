# A league that takes new bots and new versions while it runs. Leave `arena run` going, and add
# entries with `arena submit`. Games go where the order is least sure.
name: League

bots: [random, tactician]   # yardsticks, ranked like any entrant; entrants need not be listed
anchor: random              # rated 0

format:
  kind: continuous
  cap: 100000               # games for each version of a bot
  # With a date, `arena run` waits for submissions until the end of that day. Without, it ends at the cap.
  # until: 2031-05-31
games: 1000                 # in each match

rules: official             # `arena rules` lists the presets
seats: 2
sandbox: docker             # other people's code belongs in a container

limits:
  move_time: 100ms
  time_bank: 1s             # for each game; time over move_time comes out of it
  memory: 512MiB
