// Where every card lies after each step. This moves cards as the events say, and judges nothing.
// A card is {id, face}: the id lets it be seen to travel. Positions share the arrays that did not change.

const DISCARDS_SHOWN = 5;

function positionsAfter(steps, seats) {
  let lastId = 0;
  const fresh = (faces) => faces.map((face) => ({ id: ++lastId, face }));
  const newRound = () => ({
    hands: Array(seats).fill([]),
    pile: [],
    discarded: 0,
    color: null,
    direction: 1,
    out: [],
  });
  const now = { ...newRound(), dealer: null, forfeited: [], scores: [] };
  let passedOn = [];

  const setHand = (seat, cards) => (now.hands = now.hands.with(seat, cards));
  const add = (seat, cards) => setHand(seat, [...now.hands[seat], ...cards]);
  const take = (seat, face) => {
    const card = now.hands[seat].findLast((held) => held.face === face) ?? fresh([face])[0];
    setHand(seat, now.hands[seat].filter((held) => held !== card));
    return card;
  };
  // A new hand is one of those passed on, if it has the same faces. After a shuffle none is.
  const receive = (faces) => {
    const isSame = (hand) => `${hand.map(({ face }) => face).sort()}` === `${faces.toSorted()}`;
    const at = passedOn.findIndex(isSame);
    return at < 0 ? fresh(faces) : passedOn.splice(at, 1)[0];
  };

  const effects = {
    round: ({ seat }) =>
      Object.assign(now, newRound(), { dealer: seat, scores: [...now.scores, Array(seats).fill(0)] }),
    cut: ({ seat, card }) => add(seat, fresh([card])),
    deal: ({ seat, cards }) => add(seat, fresh(cards)),
    draw: ({ seat, cards }) => add(seat, fresh(cards)),
    flip: ({ card }) =>
      Object.assign(now, { pile: fresh([card]), discarded: 1, color: isWild(card) ? null : card[0] }),
    color: ({ color }) => (now.color = color),
    play: ({ seat, card, color }) =>
      Object.assign(now, {
        pile: [...now.pile, take(seat, card)].slice(-DISCARDS_SHOWN),
        discarded: now.discarded + 1,
        color,
      }),
    reverse: () => (now.direction = -now.direction),
    refill: () => Object.assign(now, { pile: now.pile.slice(-1), discarded: 1 }),
    give: ({ seat, target, cards }) => add(target, cards.map((face) => take(seat, face))),
    swap: ({ seat, target }) => (passedOn = [now.hands[target], now.hands[seat]]),
    rotate: () => (passedOn = [...now.hands]),
    shuffle_hands: () => (passedOn = []),
    hand: ({ seat, cards }) => setHand(seat, receive(cards)),
    out: ({ seat }) => (now.out = [...now.out, seat]),
    forfeit: ({ seat }) => {
      setHand(seat, []);
      now.forfeited = [...now.forfeited, seat];
    },
    score: ({ seat, points }) => (now.scores = now.scores.with(-1, now.scores.at(-1).with(seat, points))),
  };

  return steps.map((step) => {
    for (const event of step) effects[event.kind]?.(event);
    return { ...now };
  });
}

function totalOf(position, seat) {
  return position.scores.reduce((sum, round) => sum + round[seat], 0);
}
