"""The one UNO engine: standard library only, with no I/O and no clock.

Inside, a card is a byte, a hand or a pile is `bytes`, and moves and events are small integers. `Card`,
`Move`, `Event` and `Game` are their named forms.

A move goes `flow` -> `effects` -> `rounds`, each changing a `State`, until `choices` asks the next question.
"""
