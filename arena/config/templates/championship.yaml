# Groups, and then a knockout. Add every entrant before `arena run`: once the knockout has begun, later
# bots and versions take no part. `arena run --dry-run` says how long it will take.
name: Championship

# Best seed first. Bots added with `arena submit` are seeded after these, in the order of submission.
# Another ladder's best bots, seeded by their rank there: [{from: league.yaml, top: 16}]
bots: []

stages:
  - format: round_robin
    groups: 4           # fewer, if there are too few bots to fill a table in each
    advance: 8          # from all groups together: the winners, then the runners-up, and so on
  - format: knockout
    games: 5000         # one match decides, so it is longer
games: 1000             # in each match, unless its stage says otherwise

rules: official         # `arena rules` lists the presets
seats: 2
sandbox: docker         # other people's code belongs in a container

limits:
  move_time: 100ms
  time_bank: 1s         # for each game; time over move_time comes out of it
  memory: 512MiB
