# `arena run` plays the games that this file asks for, unless they are stored. Every key is optional, and
# a line that begins with # is a comment. Paths are relative to this file.
name: My ladder

# Example bots by name, or your own by path: ./my_bot, or {name: My bot, bot: ./my_bot.zip, team: red}.
# `arena submit BOT` adds a bot without changing this file.
bots: [random, tactician]

# round_robin, swiss, knockout, continuous, or {kind: gauntlet, against: [random]}
format: round_robin
games: 1000             # in each match; if you raise it later, only the new games are played

sandbox: auto           # docker, or process for bots that you trust
# seed: any text        # decides every shuffle; the default is random and secret
# anchor: random        # the bot that is rated 0; without one, 0 is the average

# A change to anything below starts a new season, with empty standings. The old games are kept.
rules: official         # `arena rules` lists the presets; or {preset: official, stacking: same, target: 500}
seats: 2                # 2 to 10

limits:
  move_time: 100ms
  time_bank: 1s         # extra time for each game, used when a move exceeds move_time
  start_time: 20s
  memory: 512MiB
  cpus: 1
  processes: 64
  tables: 256           # games that a bot may have open at once

penalties:              # draw N, or forfeit
  illegal: draw 2
  timeout: draw 2
  crash: forfeit
  strikes: 3            # a bot forfeits a game after this many faults in it
