// A line of each seat's chance to win. The events bring the numbers, in thousandths.
// It spans one round: in a game to a target, the round that is on the table.

let chanceAt = [];
let drawnRound = null;

const roundAt = (at) => positions[at].scores.length;

function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

// From the bottom, in percent. An even share is half way up, or ten seats' lines would all lie on the floor.
function heightOf(chance) {
  return 100 * (chance / 1000) ** (Math.log(2) / Math.log(game.names.length));
}

function percentOf(chance) {
  if (chance % 1000 === 0) return `${chance / 10}%`;
  return chance < 10 ? "<1%" : `${Math.min(99, Math.round(chance / 10))}%`;
}

function drawRound(at) {
  let [first, last] = [at, at];
  while (first > 0 && roundAt(first - 1) === roundAt(at)) first--;
  while (last < lastStep && roundAt(last + 1) === roundAt(at)) last++;
  drawnRound = { number: roundAt(at), first, span: Math.max(1, last - first) };
  for (const svg of byId("plot").querySelectorAll("svg")) {
    svg.setAttribute("viewBox", `0 0 ${drawnRound.span} 100`);
    const lines = game.names.map((_, seat) => {
      const points = chanceAt.slice(first, last + 1).map((all, x) => `${x},${100 - heightOf(all[seat])}`);
      return svgElement("polyline", { class: `seat-${seat}`, points: points.join(" ") });
    });
    svg.replaceChildren(...lines);
  }
}

// The numbers come from every hand, so one seat's view has none.
function drawChances(at, viewer) {
  if (!chanceAt.length) return;
  byId("chances").classList.toggle("withheld", viewer !== null);
  if (drawnRound?.number !== roundAt(at)) drawRound(at);
  byId("plot").style.setProperty("--now", `${(100 * (at - drawnRound.first)) / drawnRound.span}%`);
  chanceAt[at].forEach((chance, seat) => {
    byId("dots").children[seat].style.bottom = `${heightOf(chance)}%`;
    byId("legend").children[seat].lastChild.textContent = viewer === null ? percentOf(chance) : "";
  });
}

function followPointer({ clientX }) {
  const { left, width } = byId("plot").getBoundingClientRect();
  const at = drawnRound.first + Math.round(drawnRound.span * Math.max(0, Math.min(1, (clientX - left) / width)));
  if (at !== current) jumpTo(at);
}

function singleOut(seat) {
  for (const each of byId("plot").querySelectorAll("polyline, #dots > *")) {
    each.classList.toggle("faint", seat !== null && !each.classList.contains(`seat-${seat}`));
  }
}

function setUpChances() {
  let now = steps.flat().find((event) => event.chances)?.chances;
  byId("chances").hidden = !now;
  if (!now) return;
  chanceAt = steps.map((step) => (now = step.findLast((event) => event.chances)?.chances ?? now));
  byId("even").textContent = percentOf(Math.round(1000 / game.names.length));
  game.names.forEach((name, seat) => {
    const item = element("li", `seat-${seat}`, element("span", "name", name), element("b", ""));
    item.title = name;
    item.addEventListener("pointerenter", () => singleOut(seat));
    item.addEventListener("pointerleave", () => singleOut(null));
    byId("legend").append(item);
    byId("dots").append(element("i", `seat-${seat}`));
  });
  byId("plot").addEventListener("click", followPointer);
  byId("plot").addEventListener("pointermove", (move) => move.buttons === 1 && followPointer(move));
}
