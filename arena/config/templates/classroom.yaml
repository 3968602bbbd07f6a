# A class. Every entry plays the same opponents, so its results do not depend on the other entries.
# Twice as many entries take twice as long. Add them with `arena submit`, and then use `arena run`.
name: Class assignment

format:
  kind: gauntlet
  against: [random, tactician, strategist]    # example bots, or paths to bots of your own
  deals: shared         # all entries get the same cards, so equal code earns equal marks
games: 600              # against each opponent: gives a win rate to about ±4 percentage points
anchor: random          # rated 0, so that a rating means the same from year to year

marks:                  # win rates have the luck of the cards taken out
  - {points: 20}        # for an entry that was accepted
  - {against: random, win_rate: 55%, points: 40}
  - {against: tactician, win_rate: 45%, points: 40}

rules: official         # `arena rules` lists the presets
seats: 2
sandbox: docker         # always run other people's code in a container

limits:
  move_time: 100ms
  time_bank: 1s         # extra time for each game, used when a move exceeds move_time
  memory: 512MiB
