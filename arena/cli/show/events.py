"""Cards in colour, and events in plain words."""

from collections.abc import Sequence
from string import Formatter

from rich.text import Text

from arena.cli.show.tables import text
from arena.record.replay import ReplayEvent
from arena.text import plural
from arena_sdk.engine import Color, Rules

_CARD_STYLES = {
    "R": "bold red",
    "Y": "bold yellow",
    "G": "bold green",
    "B": "bold bright_blue",
    "W": "bold magenta",
}
_LINE_STYLES = {"fault": "red", "forfeit": "red", "note": "italic cyan", "out": "bold"}
_SENTENCES = {
    "round": "{seat} deals",
    "cut": "{seat} cuts {card}",
    "deal": "{seat} is dealt {cards}",
    "flip": "{card} is turned face up",
    "color": "{seat} names {color}",
    "pass": "{seat} passes",
    "skip": "{seat} loses the turn",
    "reverse": "The direction is reversed",
    "accept": "{seat} accepts",
    "see": "{seat} sees that {target} holds {cards}",
    "missed_uno": "{seat} did not call UNO",
    "give": "{seat} gives {cards} to {target}",
    "target": "{seat} orders {target} to draw",
    "swap": "{seat} swaps hands with {target}",
    "rotate": "Every hand moves to the next seat",
    "shuffle_hands": "All hands are shuffled together and dealt again",
    "hand": "{seat} now holds {cards}",
    "peek": "{seat} peeks at the hand of {target}",
    "refill": "The discards become a new draw pile of {cards}",
    "forfeit": "{seat} forfeits the game",
    "out": "{seat} is out of cards",
    "blocked": "The round is blocked",
    "score": "{seat} scores {points}",
    "note": "{seat} notes at its turn {turn}: {text}",
}
_DRAWS = {
    None: "{seat} draws {cards}",
    "card": "{seat} must draw {cards}",
    "challenge": "{seat} draws {cards} for the challenge",
    "missed_uno": "{seat} draws {cards} for not calling UNO",
    "fault": "{seat} draws {cards} for the fault",
}


def card_text(card: str) -> Text:
    return text(card, _CARD_STYLES[card[0]])


def cards_text(cards: Sequence[str]) -> Text:
    return Text(" ").join(map(card_text, cards))


def describe(event: ReplayEvent, names: Sequence[str], rules: Rules) -> Text:
    """One line for an event of a replay. `names` are by seat."""
    line = Text(style=_LINE_STYLES.get(event["kind"], ""))
    for words, field, _, _ in Formatter().parse(_sentence(event, rules)):
        line.append(words)
        if field:
            line.append(_field(field, event, names, rules))
    return line


def _sentence(event: ReplayEvent, rules: Rules) -> str:
    match event["kind"]:
        case "play":
            verb = "jumps in with" if event.get("jump_in") else "plays"
            parts = [f"{{seat}} {verb} {{card}}"]
            parts += ["names {color}"] * event["card"].startswith("W") + ["calls UNO!"] * event["uno"]
            return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
        case "draw":
            return "{seat} has nothing to draw" if event.get("cards") == [] else _DRAWS[event.get("reason")]
        case "challenge":
            return "{seat} challenges {target}: it was " + ("a bluff" if event["bluff"] else "not a bluff")
        case "fault":
            when = " at its turn {turn}" * bool(event.get("turn"))
            return "{seat} has a fault ({fault})" + when + ": {cause}" * ("cause" in event)
        case "flip" if event["card"] == "W4":
            return "{card} is turned, and shuffled back"
        case "score" if rules.scoring == "own":
            return "{seat} is left with {points}"
        case kind:
            return _SENTENCES[kind]


def _field(name: str, event: ReplayEvent, names: Sequence[str], rules: Rules) -> Text:
    match name:
        case "seat" | "target":
            return text(names[event[name]])
        case "card":
            extra = "".join(f" ({card.name})" for card in rules.extra_cards if card.symbol == event["card"])
            return Text.assemble(card_text(event["card"]), text(extra))
        case "cards" if "cards" in event:
            return cards_text(event["cards"])
        case "cards":
            return text(plural(event["count"], "card"))
        case "color":
            return text(Color(event["color"]).name.lower(), _CARD_STYLES[event["color"]])
        case "points":
            return text(plural(event["points"], "point"))
        case _:
            return text(str(event[name]))
