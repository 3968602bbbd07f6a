// Cards as elements. Text only ever enters the page through `element`, as text.

const COLOR_NAMES = { R: "red", Y: "yellow", G: "green", B: "blue" };
const RANK_NAMES = { S: "Skip", R: "Reverse", D: "Draw Two" };
const SORT_ORDER = { colors: "RYGBW", ranks: "0123456789SRD" };

const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("game").textContent);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use.setAttribute("href", `#icon-${name}`);
  svg.append(use);
  return svg;
}

function isWild(face) {
  return face[0] === "W";
}

function cardName(face) {
  if (isWild(face)) return game.extraCards[face] ?? (face === "W4" ? "Wild Draw Four" : "Wild");
  return `${COLOR_NAMES[face[0]]} ${RANK_NAMES[face[1]] ?? face[1]}`;
}

function compareFaces(a, b) {
  const { colors, ranks } = SORT_ORDER;
  return colors.indexOf(a[0]) - colors.indexOf(b[0]) || ranks.indexOf(a[1]) - ranks.indexOf(b[1]);
}

function rankOf(face) {
  if (isWild(face)) return face === "W4" ? "+4" : (face[1] ?? "W");
  if (face[1] === "D") return "+2";
  return face[1] in RANK_NAMES ? icon(face[1]) : face[1];
}

function shape(color) {
  return element("i", `shape ${color}`);
}

function named(made, face) {
  made.dataset.face = face;
  made.role = "img";
  made.title = made.ariaLabel = cardName(face);
  return made;
}

// `face` is null for a card that lies face down.
function cardElement(face) {
  if (face === null) return element("span", "card back");
  const corner = element("span", "corner", rankOf(face));
  const middle = element("span", "middle");
  if (isWild(face)) {
    middle.append(...Object.keys(COLOR_NAMES).map(shape));
  } else {
    corner.append(shape(face[0]));
    middle.append(shape(face[0]), element("b", face[1] === "D" ? "long" : "", rankOf(face)));
  }
  const card = element("span", `card ${face[0]}`, corner, middle);
  const caption = face === "W4" ? "Draw four" : game.extraCards[face];
  if (caption) card.append(element("span", "caption", caption));
  return named(card, face);
}

// A card small enough for a line of text.
function cardChip(face) {
  const parts = isWild(face) ? [face === "W4" ? "Wild +4" : cardName(face)] : [shape(face[0]), rankOf(face)];
  return named(element("span", `chip ${face[0]}`, ...parts), face);
}

function colorChip(color) {
  return element("span", `chip ${color}`, shape(color), COLOR_NAMES[color]);
}
