# A class. Every entry plays the same opponents, so no result depends on who else handed in, and
# twice the entries take only twice the time. Add them with `arena submit`, and then `arena run`.
name: Class assignment

format:
  kind: gauntlet
  against: [random, tactician, strategist]    # example bots, or paths to bots of your own
games: 600              # against each opponent: a win rate to within about 4 points
anchor: random          # rated 0, so that a rating means the same from year to year

rules: official         # `arena rules` lists the presets
seats: 2
sandbox: docker         # other people's code belongs in a container

limits:
  move_time: 100ms
  time_bank: 1s         # for each game; time over move_time comes out of it
  memory: 512MiB
