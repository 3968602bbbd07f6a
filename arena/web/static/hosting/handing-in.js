// Choosing a bot and sending it, and the buttons beside each version.

const byId = (id) => document.getElementById(id);
const packingRules = () => JSON.parse(byId("hand-in").dataset.packing);
const HINT = byId("chosen")?.cloneNode(true);

// A promise of { name, body, summary }, or of null if what was chosen cannot be sent.
let choice = Promise.resolve(null);
let sending = false;

class Refusal extends Error {}

function say(text, tone = "") {
  byId("message").textContent = text.charAt(0).toUpperCase() + text.slice(1).replaceAll("`", "");
  byId("message").className = tone;
}

function inWords(bytes) {
  const [unit, size] = bytes < 2 ** 20 ? ["KiB", bytes / 2 ** 10] : ["MiB", bytes / 2 ** 20];
  return `${Math.ceil(size * 10) / 10} ${unit}`;
}

function checkSize(bytes, most) {
  if (bytes <= most) return;
  throw new Refusal(`It has ${inWords(bytes)}, and the limit is ${inWords(most)}. Send only what the bot needs.`);
}

async function fromFile(file) {
  const rules = packingRules();
  if (!rules.suffixes.some((suffix) => file.name.toLowerCase().endsWith(suffix))) {
    throw new Refusal(`"${file.name}" is no bot. Choose a .py file, a zip or tar, or a folder with bot.py.`);
  }
  if (!file.size) throw new Refusal(`"${file.name}" is empty. Save it, and choose it again.`);
  checkSize(file.size, rules.mostUpload);
  return { name: file.name, body: file, summary: `${file.name}, ${inWords(file.size)}` };
}

async function fromFolder(found) {
  const rules = packingRules();
  const items = wantedItems(await found, rules);
  if (!items.length) throw new Refusal("This folder has no files. Choose the one with bot.py.");
  if (items.length > rules.mostFiles) {
    throw new Refusal(`This folder has more than ${rules.mostFiles} files. Choose the one with bot.py.`);
  }
  checkSize(items.reduce((sum, { file }) => sum + file.size, 0), rules.mostBytes);
  const body = await packed(items);
  checkSize(body.size, rules.mostUpload);
  const folder = items[0].path.split("/")[0];
  const names = items.slice(0, 4).map(({ path }) => path.slice(folder.length + 1)).join(", ");
  const more = items.length > 4 ? ` and ${items.length - 4} more` : "";
  return { name: `${folder}.tar.gz`, body, summary: `${folder}, ${inWords(body.size)}: ${names}${more}` };
}

function showChoice(text) {
  byId("drop").classList.toggle("filled", Boolean(text));
  byId("chosen").replaceChildren(...(text ? [text] : HINT.cloneNode(true).childNodes));
}

async function choose(reading) {
  say("");
  showChoice("Reading…");
  const mine = (choice = reading.catch((error) => {
    say(error instanceof Refusal ? error.message : "It could not be read. Choose it again.", "alarm");
    return null;
  }));
  const chosen = await mine;
  if (choice === mine) showChoice(chosen?.summary);
}

// `fetch` tells nothing of an upload's progress.
function post(address, body) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", address);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => Object.assign(byId("sent"), { max: total, value: loaded });
    request.onloadend = () => resolve(request);
    request.send(body);
  });
}

function whyNot({ status, response }) {
  if (response?.error) return response.error;
  if (status === 413) return "It is too large for the server. Tell the organiser.";
  return "No answer came from the host. If no new receipt appears, choose your bot again and send it.";
}

async function send(address, body) {
  Object.assign(byId("sent"), { hidden: !body, value: 0 });
  say("Sending…");
  const answer = await post(address, body);
  const received = answer.status === 202;
  byId("sent").hidden = true;
  if (received) say(`Received at ${localTime(answer.response.received, true)}.`, "done");
  else say(whyNot(answer), "alarm");
  byId(received ? "latest" : "message").scrollIntoView({ block: "nearest", behavior: "smooth" });
  dispatchEvent(new Event("outdated"));
  return received;
}

async function upload(address) {
  const mine = choice;
  const chosen = await mine;
  if (!chosen) return say("Choose a file or a folder first.", "alarm");
  const received = await send(`${address}?filename=${encodeURIComponent(chosen.name)}`, chosen.body);
  if (received && choice === mine) {
    choice = Promise.resolve(null); // after an edit, sending it again would send the old files
    showChoice("");
  }
}

async function onClick(event) {
  const action = event.target.closest("button")?.dataset ?? {};
  if (action.opens) byId(action.opens).click();
  if (sending || !(action.upload || action.post)) return;
  sending = true;
  await (action.upload ? upload(action.upload) : send(action.post)).finally(() => (sending = false));
}

function onChange({ target }) {
  const files = [...(target.files ?? [])];
  if (target.id === "folder") choose(fromFolder(files.map((file) => ({ path: file.webkitRelativePath, file }))));
  else if (files.length) choose(fromFile(files[0]));
  if (target.type === "file") target.value = ""; // so that the same one can be chosen again
}

function onDrag(event) {
  if (!byId("drop") || !event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  byId("drop").classList.toggle("over", event.type === "dragover");
  if (event.type !== "drop") return;
  const { files, items } = event.dataTransfer;
  const entry = items[0].webkitGetAsEntry();
  if (files.length > 1) choose(Promise.reject(new Refusal("Drop one file, or the folder that has them all.")));
  else choose(entry?.isDirectory ? fromFolder(droppedItems(entry, packingRules())) : fromFile(files[0]));
}

if (byId("hand-in")) {
  addEventListener("click", onClick);
  addEventListener("change", onChange);
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, onDrag);
  addEventListener("beforeunload", (event) => sending && event.preventDefault());
}
