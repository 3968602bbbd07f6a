// Shows each time in the reader's own time zone.
"use strict";

function localTime(text, precise) {
  const time = new Date(text);
  return time.toLocaleString(undefined, {
    year: time.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    second: precise ? "2-digit" : undefined,
    timeZoneName: "short",
  });
}

function localise(page) {
  for (const time of page.querySelectorAll("time")) {
    time.textContent = localTime(time.dateTime, "precise" in time.dataset);
  }
}

addEventListener("fetched", (event) => localise(event.detail));
localise(document);
