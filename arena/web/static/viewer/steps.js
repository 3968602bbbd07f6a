// A game's events, grouped into steps: a step is one move and its effects.
"use strict";

const CONSEQUENCES = new Set([
  "cut", "deal", "flip", "skip", "reverse", "see", "missed_uno", "hand", "forfeit", "score",
]);
const PRELUDES = new Set(["note", "refill"]);

function isConsequence(event) {
  return CONSEQUENCES.has(event.kind) || (event.kind === "draw" && Boolean(event.reason));
}

function groupIntoSteps(events) {
  const steps = [[]];
  let preludes = [];
  for (const event of events) {
    if (PRELUDES.has(event.kind)) {
      preludes.push(event);
      continue;
    }
    if (!isConsequence(event) && steps.at(-1).length) steps.push([]);
    steps.at(-1).push(...preludes, event);
    preludes = [];
  }
  steps.at(-1).push(...preludes);
  return steps;
}

// A step as one seat saw it. `viewer` is null for somebody who sees all. The referee has marked each event.
function asSeen(step, viewer) {
  if (viewer === null) return step;
  return step.flatMap((event) => {
    if (event.kind === "fault" && event.seat !== viewer) return [{ ...event, detail: undefined }];
    if (!event.seenBy || event.seenBy.includes(viewer)) return [event];
    return event.secret ? [] : [{ ...event, cards: event.cards.map(() => null) }];
  });
}

function actorOf(step) {
  return step.find((event) => !PRELUDES.has(event.kind) && event.kind !== "cut")?.seat;
}
