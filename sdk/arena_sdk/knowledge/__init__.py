"""What a seat can work out from what it has seen. Private: bots reach it through `Turn`.

`watcher` follows the events, `whereabouts` holds where each hidden card can be, `facts` reads the answers off
them, and `sampling` deals a whole game that agrees with them. `beliefs` adds what draws suggest, and `past`
is where a seat starts in a game that has no deal. None of it runs until a bot asks.
"""
