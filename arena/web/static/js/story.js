// What stands beside the table: this step in words, the scores by round, the steps before, and the timeline.

const EARLIER_SHOWN = 30;
const MOST_MARKS = 300;

function drawNow({ position, step, over }) {
  const round = game.target && position.scores.length;
  const title = round ? `Round ${round}, ${game.ownScoring ? "until someone has" : "first to"} ${game.target}` : "";
  byId("now").replaceChildren(title && element("h2", "", title), ...sentences(step), over ? verdict() : "");
}

// A row for each seat, and a column for each round that has been scored.
function drawScores({ position }) {
  const scores = byId("scores");
  scores.hidden = !game.target;
  if (scores.hidden) return;
  const rounds = [...position.scores.entries()].filter(([, points]) => points.some(Boolean)).reverse();
  const row = (tag, ...cells) => element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
  const head = row("th", "", "Total", ...rounds.map(([at]) => `R${at + 1}`));
  const rows = game.names.map((name, seat) =>
    row("td", name, totalOf(position, seat), ...rounds.map(([, points]) => points[seat] || "·")),
  );
  scores.replaceChildren(element("table", "", head, ...rows));
}

function drawEarlier(steps, at, viewer) {
  const items = [];
  for (let earlier = at - 1; earlier >= 0 && items.length < EARLIER_SHOWN; earlier--) {
    const told = sentences(asSeen(steps[earlier], viewer));
    if (!told.length) continue;
    const link = element("a", "", element("span", "number", earlier + 1), element("div", "", ...told));
    link.href = fragment(earlier, viewer);
    items.push(element("li", "", link));
  }
  byId("earlier").replaceChildren(...items);
}

function markOf(step) {
  const has = (...kinds) => step.some((event) => kinds.includes(event.kind));
  if (has("fault", "missed_uno")) return "penalty";
  if (has("round")) return game.target && "round";
  if (has("challenge")) return "challenge";
  return step.some((event) => event.uno) && "uno";
}

function drawMarks(steps) {
  const marks = steps.flatMap((step, at) => (markOf(step) ? [[markOf(step), at]] : []));
  const shown = marks.length > MOST_MARKS ? marks.filter(([kind]) => kind === "round") : marks;
  for (const [kind, at] of shown) {
    const mark = element("i", `mark ${kind}`);
    mark.style.left = `${(100 * at) / Math.max(1, steps.length - 1)}%`;
    mark.title = { uno: "UNO call", round: "New round", challenge: "Challenge", penalty: "Penalty" }[kind];
    mark.addEventListener("click", () => jumpTo(at));
    byId("marks").append(mark);
  }
}
