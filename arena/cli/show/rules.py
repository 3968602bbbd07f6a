"""A rule set in plain words, made from its options."""

import shutil
from collections.abc import Iterator
from textwrap import fill

from arena.text import plural
from arena_sdk import ExtraCard, Rules
from arena_sdk.engine import PRESETS, draw_amount

_WIDEST = 100

_DEALER = {
    "rotate": "The last seat deals first.",
    "cut": "Each seat turns a card, and the highest number deals first.",
}
_DRAW_WHEN = {
    "any_time": "You may draw instead, even if you could play.",
    "no_match": "You may draw only if you have no playable coloured card. You may always keep a wild card.",
}
_PLAY_DRAWN = {
    "may": "If the drawn card is playable, you may play it at once or keep it.",
    "must": "If the drawn card is playable, you must play it.",
    "never": "Your turn then ends, even if the drawn card is playable.",
}
_REFILL = {
    "shuffle": "When the draw pile runs out, the discards are shuffled into a new one.",
    "turn_over": "When the draw pile runs out, the discards are drawn in the order they were played.",
}
_WILD_FOUR = {
    "challenge": "That seat may challenge instead, and then sees your hand. If you had the previous colour, "
    "you draw the cards and it takes its turn. If not, it draws two more.",
    "free": "It can be played at any time, and cannot be challenged.",
    "strict": "You cannot play it while you have a card of the current colour.",
}
_STACKING = {
    "none": "Draw cards cannot be stacked.",
    "same": "Stacking: you may answer a Draw Two with a Draw Two, or a Wild Draw Four with a Wild Draw Four.",
    "any": "Stacking: you may answer a Draw Two with either draw card, and a Wild Draw Four with another or "
    "with a Draw Two of the named colour.",
}
_MISSED_UNO = {
    "draw": "Call UNO with a play that leaves one card, or draw {cards}.",
    "gifts": "Call UNO with a play that leaves one card, or each other seat gives you a card of its "
    "choice. A seat that gives its last card goes out.",
    "none": "There is no penalty for not calling UNO.",
}
_EFFECTS = {
    "skip": "the next seat loses its turn",
    "reverse": "the direction changes",
    "next_draws": "the next seat draws {cards}",
    "others_draw": "every other seat draws {cards}",
    "order_draw": "you may make other seats draw up to {cards} in total, one at a time",
    "swap_hands": "you may swap hands with any seat",
    "peek": "you see the hand of one seat of your choice",
    "shuffle_hands": "all hands are shuffled together and dealt out evenly",
}


def list_presets() -> str:
    column = max(map(len, PRESETS)) + 2
    lines = [_wrapped(name.ljust(column), _differences(Rules.preset(name))) for name in PRESETS]
    return "\n".join([*lines, "", "To see a preset's full rules: arena rules NAME"])


def rule_sheet(rules: Rules) -> str:
    sections = {"The deal": _deal, "Your turn": _turn, "Special cards": _cards, "The end": _end}
    return "\n\n".join(
        "\n".join([heading, *(_wrapped("  - ", sentence) for sentence in sentences(rules))])
        for heading, sentences in sections.items()
    )


def _wrapped(lead: str, text: str) -> str:
    width = min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST)
    return fill(text, max(width, 2 * len(lead)), initial_indent=lead, subsequent_indent=" " * len(lead))


def _differences(rules: Rules) -> str:
    changes = rules.changes()
    if not changes:
        return "the printed rules, for one round"
    parts = [f"{card.count} {card.name} cards: {_effects(card)}" for card in rules.extra_cards]
    parts += [
        key if value is True else f"{key}: {value}"
        for key, value in changes.items()
        if key not in ("extra_cards", "theme")
    ]
    return ", ".join(parts) or "the official rules, with its own theme in the viewer"


def _deal(rules: Rules) -> Iterator[str]:
    yield (
        f"The deck has {len(rules.deck)} cards. {_DEALER[rules.dealer]} Each seat gets "
        f"{plural(rules.hand_size, 'card')}, and one is turned face up. The seat after the dealer starts."
    )
    yield (
        "A face-up Skip or Draw Two affects that seat. After a Reverse, the dealer starts, in the "
        "other direction. After a wild card, the first seat names the colour. A Wild Draw Four is put back."
    )


def _turn(rules: Rules) -> Iterator[str]:
    yield "Play a wild card, or a card that matches the current colour or the top card's number or symbol."
    draw = "Draw until a card is playable." if rules.draw_until_playable else "Draw one card."
    yield f"{_DRAW_WHEN[rules.draw_when]} {draw} {_PLAY_DRAWN[rules.play_drawn]}"
    yield _REFILL[rules.refill]
    yield _worded(_MISSED_UNO, rules.missed_uno)
    if rules.jump_in:
        yield (
            "Jump-in: a seat with a card identical to the coloured card just played may play it out of turn. "
            "It replaces that card, and play continues from that seat."
        )


def _cards(rules: Rules) -> Iterator[str]:
    yield "Skip: the next seat loses its turn."
    yield "Reverse: the direction changes. With two seats it acts as a Skip."
    yield "Draw Two: the next seat draws two cards and loses its turn."
    yield "Wild: you name the colour."
    yield (
        "Wild Draw Four: you name the colour, and the next seat draws four cards and loses its turn. "
        + _WILD_FOUR[rules.wild_four]
    )
    passed_on = "" if rules.stacking == "none" else " The total then passes to the next seat."
    yield _STACKING[rules.stacking] + passed_on
    if rules.seven_zero:
        yield "7: you swap hands with a seat of your choice."
        yield "0: every hand moves to the next seat."
    for card in rules.extra_cards:
        effects = f" Then {_effects(card)}." if card.effects else ""
        yield (
            f"{card.name} ({card.symbol}, {card.count} in the deck, {plural(card.points, 'point')}): "
            f"you name the colour.{effects}"
        )


def _end(rules: Rules) -> Iterator[str]:
    if rules.finish == "play_on":
        yield "The first seat to empty its hand wins. The rest play for the other places. Nobody scores."
    else:
        yield (
            "The round ends when a hand is empty. If it ends on a draw card, the next seat still draws. "
            + (
                "Each seat adds the points in its own hand to its total."
                if rules.scoring == "own"
                else "The seat that went out scores the points in all other hands."
            )
        )
    yield "A number card is worth its number, a Skip, Reverse or Draw Two 20, a Wild or Wild Draw Four 50."
    yield (
        f"A round is blocked when nobody plays or draws a card, or after {plural(rules.max_turns, 'turn')}. "
        "Then nobody scores."
    )
    if rules.target is None:
        yield "A game is one round. Seats that still hold cards are placed by fewest points in hand."
    else:
        yield (
            f"Rounds continue until a total reaches {rules.target:,}, for at most "
            f"{plural(rules.max_rounds, 'round')}. The {'lowest' if rules.scoring == 'own' else 'highest'} "
            "total wins. If first place is tied, more rounds are played."
        )


def _effects(card: ExtraCard) -> str:
    return "; then ".join(_worded(_EFFECTS, effect) for effect in card.effects)


def _worded(wordings: dict[str, str], setting: str) -> str:
    """The words for a setting such as `peek` or `draw 2`."""
    return wordings[setting.split()[0]].format(cards=plural(draw_amount(setting), "card"))
