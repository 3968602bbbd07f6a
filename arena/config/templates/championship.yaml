# Groups, and then a knockout. Add every entrant before `arena run`: once the knockout has begun, later
# bots and versions do not play. `arena run --dry-run` says how long it will take.
name: Championship

# Best seed first. Bots added with `arena submit` are seeded after these, in the order of submission.
# Another ladder's best bots, seeded by their rank there: [{from: league.yaml, top: 16}]
bots: []

stages:
  - format: round_robin
    groups: 4           # fewer, if there are too few bots for a game in each
    advance: 8          # from all groups together: the winners, then the runners-up, and so on
  - format: knockout
    games: 5000         # more games, because one lost match puts a bot out
games: 1000             # in each match, unless its stage says otherwise
luck_network: 2         # the newest, which gives the most exact ratings

rules: official         # `arena rules` lists the presets
seats: 2
sandbox: docker         # always run other people's code in a container

limits:
  move_time: 100ms
  time_bank: 1s         # extra time for each game, used when a move exceeds move_time
  memory: 512MiB
