// The controls, the keyboard, and the address, which always leads back to what is shown.

const STEP_TIME = 1100;
const GLIDE_TIME = 420;
const LEAP = 10;

const steps = groupIntoSteps(game.events);
const positions = positionsAfter(steps, game.names.length);
const lastStep = steps.length - 1;

let current = 0;
let viewer = null;
let ticking = null;
let addressing = null;

const speed = () => Number(byId("speed").value);

function fragment(at, seat) {
  return `#step=${at + 1}${seat === null ? "" : `&seat=${seat}`}`;
}

// The nearest step from `at` on, in this direction, of which the viewer knows.
function known(at, direction) {
  at = Math.max(0, Math.min(lastStep, at));
  while (at > 0 && at < lastStep && !asSeen(steps[at], viewer).length) at += direction;
  return at;
}

function show(at, { gliding = true } = {}) {
  current = known(at, at > current ? 1 : -1);
  const step = asSeen(steps[current], viewer);
  const scene = { position: positions[current], step, viewer, over: current === lastStep };
  drawTable(scene, gliding ? GLIDE_TIME / Math.max(1, speed()) : 0);
  drawNow(scene);
  drawScores(scene);
  drawChances(current, viewer);
  drawEarlier(steps, current, viewer);
  byId("slider").value = current;
  byId("counter").textContent = byId("slider").ariaValueText = `Step ${current + 1} of ${steps.length}`;
  byId("counter").href = fragment(current, viewer);
  byId("view").value = viewer ?? "";
}

// Browsers limit how often the address may change, so it waits for a pause.
function updateAddress() {
  clearTimeout(addressing);
  addressing = setTimeout(() => history.replaceState(null, "", fragment(current, viewer)), 400);
}

function setPlaying(playing) {
  clearTimeout(ticking);
  ticking = playing ? setTimeout(tick, STEP_TIME / speed()) : null;
  byId("play").replaceChildren(icon(playing ? "pause" : "play"));
  byId("play").ariaLabel = playing ? "Pause" : "Play";
  byId("now").ariaLive = playing ? "off" : "polite";
}

function tick() {
  show(current + 1);
  setPlaying(current < lastStep);
  updateAddress();
}

function jumpTo(at) {
  setPlaying(false);
  show(at);
  updateAddress();
}

function togglePlaying() {
  if (ticking) return setPlaying(false);
  if (current < lastStep) return tick();
  jumpTo(0);
  setPlaying(true);
}

function setViewer(seat) {
  viewer = seat in game.names ? Number(seat) : null;
  show(current);
  updateAddress();
}

function changeSpeed(by) {
  const choice = byId("speed");
  choice.selectedIndex = Math.max(0, Math.min(choice.length - 1, choice.selectedIndex + by));
}

// `#step=12`, or `#fault=SEAT-TURN`, with `&seat=0` for one seat's view.
function followAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const isWanted = ({ kind, seat, turn }) => kind === "fault" && `${seat}-${turn}` === wanted.get("fault");
  const fault = steps.findIndex((step) => step.some(isWanted));
  const seat = Number.parseInt(wanted.get("seat"));
  viewer = seat in game.names ? seat : null;
  clearTimeout(addressing);
  setPlaying(false);
  show(fault >= 0 ? fault : (Number.parseInt(wanted.get("step")) || 1) - 1, { gliding: false });
}

const KEYS = {
  " ": togglePlaying,
  ArrowLeft: (press) => jumpTo(current - (press.shiftKey ? LEAP : 1)),
  ArrowRight: (press) => jumpTo(current + (press.shiftKey ? LEAP : 1)),
  Home: () => jumpTo(0),
  End: () => jumpTo(lastStep),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
  v: () => setViewer((viewer ?? -1) + 1),
};

document.addEventListener("keydown", (press) => {
  const act = KEYS[press.key] ?? KEYS[press.key.toLowerCase()];
  const isTaken = press.key === " " && press.target.matches("button, select");
  if (!act || isTaken || press.ctrlKey || press.metaKey || press.altKey) return;
  press.preventDefault();
  act(press);
});
const BUTTONS = { first: "Home", back: "ArrowLeft", play: " ", forward: "ArrowRight", last: "End" };
for (const [id, key] of Object.entries(BUTTONS)) {
  byId(id).addEventListener("click", KEYS[key]);
  // A click leaves the focus where it was, so that Space still means play.
  byId(id).addEventListener("mousedown", (click) => click.preventDefault());
}
byId("slider").max = lastStep;
byId("slider").addEventListener("input", ({ target }) => jumpTo(Number(target.value)));
byId("view").addEventListener("change", ({ target }) => setViewer(target.value));
narrowScreen.addEventListener("change", () => show(current, { gliding: false }));
window.addEventListener("hashchange", followAddress);

drawMarks(steps);
setUpChances();
followAddress();
