// Events in words: a sentence for the story, and a shout beside the seat.

const DRAWN_FOR = {
  challenge: " for the challenge",
  missed_uno: " for not calling UNO",
  fault: " for the fault",
};
const FAULTS = { illegal: "makes an illegal move", timeout: "runs out of time", crash: "crashes" };

const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const who = (seat) => element("b", "who", game.names[seat]);

function chips(cards) {
  if (cards.includes(null)) return [plural(cards.length, "card")];
  return cards.length ? cards.flatMap((face) => [cardChip(face), " "]).slice(0, -1) : ["nothing"];
}

const SENTENCES = {
  round: (e) => [who(e.seat), " deals"],
  cut: (e) => [who(e.seat), " cuts ", cardChip(e.card)],
  flip: (e) => [cardChip(e.card), " is turned face up"],
  color: (e) => [who(e.seat), " names ", colorChip(e.color)],
  play: (e) => [
    who(e.seat),
    e.jump_in ? " jumps in with " : " plays ",
    cardChip(e.card),
    ...(isWild(e.card) ? [" and names ", colorChip(e.color)] : []),
    e.uno ? " and calls UNO!" : "",
  ],
  draw: (e) => [
    who(e.seat),
    e.reason ? " must draw " : " draws ",
    ...chips(e.cards),
    DRAWN_FOR[e.reason] ?? "",
  ],
  pass: (e) => [who(e.seat), " passes"],
  skip: (e) => [who(e.seat), " loses the turn"],
  reverse: () => ["The direction is reversed"],
  accept: (e) => [who(e.seat), " accepts"],
  challenge: (e) => [who(e.seat), " challenges ", who(e.target), e.bluff ? ": a bluff!" : ": not a bluff"],
  see: (e) => [who(e.seat), " sees ", ...chips(e.cards)],
  missed_uno: (e) => [who(e.seat), " did not call UNO"],
  give: (e) => [who(e.seat), " gives ", ...chips(e.cards), " to ", who(e.target)],
  target: (e) => [who(e.seat), " orders ", who(e.target), " to draw"],
  swap: (e) => [who(e.seat), " swaps hands with ", who(e.target)],
  rotate: () => ["Every hand moves to the next seat"],
  shuffle_hands: () => ["All hands are shuffled together and dealt again"],
  peek: (e) => [who(e.seat), " peeks at the hand of ", who(e.target)],
  refill: (e) => [`The discards become a new draw pile of ${plural(e.count, "card")}`],
  fault: (e) => [
    who(e.seat),
    ` ${FAULTS[e.fault]}${e.cause ? `: ${e.cause}` : ""}`,
    e.detail ? element("pre", "", e.detail) : "",
  ],
  forfeit: (e) => [who(e.seat), " forfeits the game"],
  out: (e) => [who(e.seat), " is out of cards"],
  blocked: () => ["The round is blocked"],
  score: (e) => [who(e.seat), game.ownScoring ? " is left with " : " scores ", plural(e.points, "point")],
  note: (e) => [who(e.seat), " notes", element("pre", "", e.text)],
};

// The events that have no sentence, `deal` and `hand`, are plain to see on the table.
function sentences(step) {
  const told = step.filter((event) => event.kind in SENTENCES);
  return told.map((event) => element("p", `told-${event.kind}`, ...SENTENCES[event.kind](event)));
}

function verdict() {
  const first = game.places.flatMap((place, seat) => (place === 1 ? [" and ", who(seat)] : [])).slice(1);
  return element("p", "verdict", ...first, game.winner === null ? " tie" : " wins");
}

// Each gives [seat, words, tone] for every shout.
const SHOUTS = {
  play: (e) => [e.jump_in && [e.seat, "Jumps in!", "loud"], e.uno && [e.seat, "UNO!", "loud"]],
  draw: (e) => [e.reason && [e.seat, `+${e.cards.length}`, "bad"]],
  pass: (e) => [[e.seat, "Pass"]],
  skip: (e) => [[e.seat, "Skipped"]],
  challenge: (e) => [
    [e.seat, "Challenge!", "loud"],
    e.bluff ? [e.target, "Bluff!", "bad"] : [e.target, "No bluff"],
  ],
  missed_uno: (e) => [[e.seat, "Missed UNO", "bad"]],
  give: (e) => [[e.target, "A gift"]],
  swap: (e) => [[e.seat, "Swap"], [e.target, "Swap"]],
  peek: (e) => [[e.seat, "Peeks"]],
  fault: (e) => [[e.seat, e.fault, "bad"]],
  score: (e) => [[e.seat, `+${plural(e.points, "point")}`, "loud"]],
};

function shouts(step, seat) {
  const all = step.flatMap((event) => SHOUTS[event.kind]?.(event) ?? []);
  const own = all.filter((shout) => shout && shout[0] === seat);
  return own.map(([, words, tone = ""]) => element("span", `shout ${tone}`, words));
}
