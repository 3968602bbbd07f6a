// Draws a position. The style sheets lay the cards out, and each then glides from where it lay before.

// For 2 to 10 seats, how many sit at the bottom, left, top and right.
const SEATINGS = {
  wide: ["1010", "1020", "1111", "1121", "2121", "2131", "3131", "3141", "4141"],
  narrow: ["1010", "1020", "1111", "1121", "2121", "1222", "2222", "1323", "2323"],
};
const SIDES = ["bottom", "left", "top", "right"];
const CORNER = 0.22; // of a card's width
const PLACES = ["1st", "2nd", "3rd", ...[4, 5, 6, 7, 8, 9, 10].map((place) => `${place}th`)];

const narrowScreen = matchMedia("(max-width: 44rem)");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

// Seats ascend clockwise, with the viewer's at the bottom.
function seatsBySide(viewer) {
  const count = game.names.length;
  const sizes = [...SEATINGS[narrowScreen.matches ? "narrow" : "wide"][count - 2]].map(Number);
  const first = (viewer ?? 0) + count - Math.floor(sizes[0] / 2);
  const ring = game.names.map((_, at) => (first + at) % count);
  return sizes.map((size) => ring.splice(0, size));
}

function placed(card, faceUp) {
  const made = cardElement(faceUp ? card.face : null);
  made.dataset.id = card.id;
  return made;
}

// Of another's hand, a viewer sees just the cards that this step shows it.
function handElement({ position, step, viewer }, seat) {
  const hand = position.hands[seat];
  const open = viewer === null || viewer === seat || position.dealer === null;
  const shown = step.filter((event) => event.target === seat).flatMap((event) => event.cards ?? []);
  const isShown = ({ face }) => shown.includes(face) && shown.splice(shown.indexOf(face), 1).length > 0;
  const cards = open
    ? hand.toSorted((a, b) => compareFaces(a.face, b.face)).map((card) => placed(card, true))
    : hand.map((card) => placed(card, isShown(card)));
  return element("div", "hand", element("div", "row", ...cards.map((card) => element("span", "slot", card))));
}

// A hand whose cards would cover each other's corners is laid in two smaller rows.
function foldCrowdedHands() {
  const rows = [...byId("table").querySelectorAll(".row:only-child:has([data-face])")];
  const isCrowded = (row) => row.firstChild.offsetWidth < CORNER * row.lastChild.offsetWidth;
  for (const row of rows.filter(isCrowded)) {
    row.after(element("div", "row", ...[...row.children].slice(Math.ceil(row.children.length / 2))));
  }
}

function plateElement({ position, over }, seat) {
  const name = element("span", "name", game.names[seat]);
  name.title = game.names[seat];
  const plate = element("div", "plate", name);
  const held = position.hands[seat].length;
  if (position.forfeited.includes(seat)) plate.append(element("span", "status", "forfeited"));
  else if (position.out.includes(seat)) plate.append(over ? "" : element("span", "status", "out"));
  else if (game.played) plate.append(element("span", held === 1 ? "count last" : "count", held));
  if (game.target) plate.append(element("span", "total", `${totalOf(position, seat)} pts`));
  if (over) plate.prepend(element("span", "place", PLACES[game.places[seat] - 1]));
  return plate;
}

function seatElement(scene, seat) {
  const said = element("div", "shouts", ...shouts(scene.step, seat));
  const made = element("div", "seat", handElement(scene, seat), plateElement(scene, seat), said);
  made.dataset.seat = seat;
  made.classList.toggle("acting", !scene.over && actorOf(scene.step) === seat);
  made.classList.toggle("winner", scene.over && game.winner === seat);
  return made;
}

function drawMiddle({ hands, pile, discarded, color, direction }) {
  const left = game.deck - discarded - hands.flat().length;
  byId("draw-count").textContent = left;
  byId("draw-pile").classList.toggle("spent", left <= 0);
  const discards = pile.map((card) => {
    const made = placed(card, true);
    made.style.rotate = `${((card.id * 37) % 31) - 15}deg`;
    return made;
  });
  byId("pile").replaceChildren(...discards);
  byId("middle").dataset.color = color ?? "";
  byId("color").replaceChildren(color ? colorChip(color) : "");
  byId("direction").ariaLabel = direction > 0 ? "clockwise" : "anticlockwise";
}

function spotOf(card) {
  const { left, top, width, height } = card.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, size: card.offsetWidth };
}

function cardSpots() {
  const cards = [...byId("table").querySelectorAll("[data-id]")];
  return new Map(cards.map((card) => [card.dataset.id, spotOf(card)]));
}

// A card that was not on the table comes from the draw pile, after those before it.
function glide(before, duration) {
  const stock = spotOf(byId("draw-pile").firstElementChild);
  const after = cardSpots();
  const drawn = [...after.keys()].filter((id) => !before.has(id));
  for (const card of byId("table").querySelectorAll("[data-id]")) {
    const { id } = card.dataset;
    const [from, to] = [before.get(id) ?? stock, after.get(id)];
    const [x, y] = [from.x - to.x, from.y - to.y];
    const isUncovered = !before.has(id) && card.matches("#pile > :not(:last-child)");
    if (isUncovered || Math.hypot(x, y) < 1) continue;
    const zIndex = Math.abs(y) > to.size / 2 ? 5 : "auto";
    const delay = drawn.includes(id) ? (drawn.indexOf(id) / drawn.length) * duration : 0;
    card.animate(
      [{ translate: `${x}px ${y}px`, scale: from.size / to.size, rotate: "0deg", zIndex }, { zIndex }],
      { duration, delay, easing: "cubic-bezier(.3, .7, .3, 1)", fill: "backwards" },
    );
  }
}

// A scene is {position, step, viewer, over}, with the step as the viewer saw it.
function drawTable(scene, duration) {
  const before = duration && !stillness.matches ? cardSpots() : null;
  seatsBySide(scene.viewer).forEach((seats, at) => {
    const side = byId("table").querySelector(`.side.${SIDES[at]}`);
    side.replaceChildren(...seats.map((seat) => seatElement(scene, seat)));
  });
  drawMiddle(scene.position);
  if (before) {
    foldCrowdedHands();
    glide(before, duration);
  } else {
    // It measures, which is wasted on a position that is never painted.
    requestAnimationFrame(foldCrowdedHands);
  }
}
