// Keeps a page up to date: fetches it again, and changes only what differs, so that the scroll position,
// the focus and a selection all survive. An element with `data-keep` belongs to another script.
"use strict";

const PATIENCE = 15000;
let seconds = Number(document.currentScript.dataset.every);
let timer;
let latest = 0;

function patch(old, fresh) {
  if (old.isEqualNode(fresh) || (old.dataset?.keep && old.dataset.keep === fresh.dataset?.keep)) return;
  if (old.nodeName !== fresh.nodeName || old.nodeType !== Node.ELEMENT_NODE) {
    old.replaceWith(fresh);
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  const olds = [...old.childNodes];
  const freshes = [...fresh.childNodes];
  freshes.forEach((child, at) => (olds[at] ? patch(olds[at], child) : old.append(child)));
  olds.slice(freshes.length).forEach((child) => child.remove());
}

function rowTops() {
  return new Map([...document.querySelectorAll("[data-key]")].map((row) => [row.dataset.key, row.offsetTop]));
}

function slideRows(before) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const row of document.querySelectorAll("[data-key]")) {
    const moved = before.get(row.dataset.key) - row.offsetTop;
    if (moved) row.animate({ translate: [`0 ${moved}px`, "0 0"] }, { duration: 500, easing: "ease-in-out" });
  }
}

async function fetchPage() {
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE) });
    return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
  } catch {
    return null;
  }
}

async function refresh() {
  clearTimeout(timer);
  const turn = ++latest;
  if (!document.hidden) {
    const page = await fetchPage();
    if (turn !== latest) return;
    document.getElementById("offline").hidden = Boolean(page);
    if (page) {
      dispatchEvent(new CustomEvent("fetched", { detail: page }));
      seconds = Number(page.querySelector("script[data-every]")?.dataset.every);
      const before = rowTops();
      for (const part of ["header", "main"]) patch(document.querySelector(part), page.querySelector(part));
      slideRows(before);
    }
  }
  if (seconds) timer = setTimeout(refresh, 1000 * seconds);
}

// A secret after "#" is in no address that a proxy could log. The answer sets the cookie.
async function presentSecret() {
  const secret = new URLSearchParams(location.hash.slice(1)).get("secret");
  if (secret === null) return;
  history.replaceState(null, "", location.pathname + location.search);
  const headers = { Authorization: `Bearer ${encodeURIComponent(secret)}` };
  const response = await fetch("/api/standings", { headers });
  if (response.status === 403) location.replace("/?secret="); // the page that says what is wrong
}

if ("takesSecret" in document.currentScript.dataset) {
  addEventListener("hashchange", presentSecret);
  presentSecret();
}
addEventListener("outdated", refresh);
timer = setTimeout(refresh, 1000 * seconds);
