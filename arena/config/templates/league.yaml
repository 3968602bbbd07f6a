# A league that accepts new bots and new versions while it runs. Keep `arena run` running, and add
# entries with `arena submit`. Or let entrants hand in by themselves, with `arena invite` and `arena host`.
# Bots whose ranks are least certain play the most games.
name: League

bots: [random, tactician]   # reference bots; you do not need to list submitted bots
anchor: random              # rated 0

format:
  kind: continuous
  cap: 100000               # games for each version of a bot
  # With a date, `arena run` waits for submissions until that day ends. Otherwise it stops at the cap.
  # until: 2031-05-31
games: 1000                 # in each match
luck_network: 2             # the newest, which gives the most exact ratings

rules: official             # `arena rules` lists the presets
seats: 2
sandbox: docker             # always run other people's code in a container

limits:
  move_time: 100ms
  time_bank: 1s             # extra time for each game, used when a move exceeds move_time
  memory: 512MiB

hosting:                    # for `arena host`
  submissions_a_day: 10     # for each entrant
  # deadline: 2031-05-24 18:00
