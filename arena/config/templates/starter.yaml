# `arena run` plays whatever this file asks for and is not yet played. Every key is optional, and
# a line that begins with # is only a note. Paths are relative to this file.
name: My ladder

# Example bots by name, or your own by path: ./my_bot, or {name: My bot, bot: ./my_bot.zip, team: red}.
# `arena submit BOT` adds a bot with no change here.
bots: [random, tactician]

# round_robin, swiss, knockout, continuous, or {kind: gauntlet, against: [random]}
format: round_robin
games: 1000             # in each match; raise it later, and only the difference is played

sandbox: auto           # docker, or process for bots that you trust
# seed: any text        # decides every shuffle; it is random and secret unless given
# anchor: random        # the bot that is rated 0; without one, 0 is the average

# A change to anything below starts fresh standings. The old games are kept.
rules: official         # `arena rules` lists the presets; or {preset: official, stacking: same, target: 500}
seats: 2                # 2 to 10

limits:
  move_time: 100ms
  time_bank: 1s         # for each game; time over move_time comes out of it
  start_time: 20s
  memory: 512MiB
  cpus: 1
  processes: 64
  tables: 256           # games that a bot may have open at once

penalties:              # draw N, or forfeit
  illegal: draw 2
  timeout: draw 2
  crash: forfeit
  strikes: 3            # so many faults in one game forfeit it
