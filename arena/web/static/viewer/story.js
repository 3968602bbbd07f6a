// What stands beside the table: this step in words, the scores by round, the steps before, and the timeline.

const EARLIER_SHOWN = 30;
const MOST_MARKS = 60;
const MARKS = {
  fault: "Fault",
  round: "New round",
  missed: "Missed UNO",
  challenge: "Challenge",
  uno: "UNO call",
};

function drawNow({ position, step, over }) {
  const round = game.target && position.scores.length;
  const goal = game.ownScoring ? `lowest total wins when a seat reaches ${game.target}` : `first to ${game.target}`;
  const title = round ? `Round ${round}, ${goal}` : "";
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

function earlierItem(step, at, viewer) {
  const link = element("a", "", element("span", "number", at + 1), element("div", "", ...sentences(step)));
  link.href = fragment(at, viewer);
  return element("li", "", link);
}

// The latest is first. Most were there a step ago, and are not made again.
function drawEarlier(steps, at, viewer) {
  const kept = new Map([...byId("earlier").children].map((item) => [item.firstChild.hash, item]));
  const items = [];
  for (let earlier = at - 1; earlier >= 0 && items.length < EARLIER_SHOWN; earlier--) {
    const step = asSeen(steps[earlier], viewer);
    if (step.length) items.push(kept.get(fragment(earlier, viewer)) ?? earlierItem(step, earlier, viewer));
  }
  byId("earlier").replaceChildren(...items);
}

function markOf(step) {
  const has = (kind) => step.some((event) => event.kind === kind);
  if (has("fault")) return "fault";
  if (has("missed_uno")) return "missed";
  if (has("round")) return game.target && "round";
  if (has("challenge")) return "challenge";
  return step.some((event) => event.uno) && "uno";
}

function drawMarks(steps) {
  const marks = steps.flatMap((step, at) => (markOf(step) ? [[markOf(step), at]] : []));
  const shown = marks.filter(([kind]) => marks.length <= MOST_MARKS || ["fault", "round"].includes(kind));
  for (const [kind, at] of shown) {
    const mark = element("i", `mark ${kind}`);
    mark.style.left = `${(100 * at) / Math.max(1, steps.length - 1)}%`;
    mark.title = MARKS[kind];
    mark.addEventListener("click", () => jumpTo(at));
    byId("marks").append(mark);
  }
}
