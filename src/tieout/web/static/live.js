// Parts of a page that keep themselves up to date.
//   data-live="URL"   fetched again from that page every data-every seconds, for as long as it says so
//   data-on="TOPICS"  also fetched again when /events has one of these
//   data-reload       its arrival reloads the page
//   form[data-into]   its reply goes into the element with that id
import { partOf, warning } from "./fetching.js";

const timers = new Map();

function show(part, fresh) {
  if (fresh.hasAttribute("data-reload")) return location.reload();
  // The element itself stays, so that a screen reader announces what changed in it.
  for (const name of ["data-live", "data-every"]) {
    if (fresh.hasAttribute(name)) part.setAttribute(name, fresh.getAttribute(name));
    else part.removeAttribute(name);
  }
  if (part.textContent !== fresh.textContent) part.replaceChildren(...fresh.childNodes);
}

/** Replacing it now would take the reader's selection or focus away. */
function isInUse(part) {
  const selection = getSelection();
  const isSelected = !selection.isCollapsed && selection.containsNode(part, true);
  return isSelected || part.querySelector(":focus-visible, :popover-open");
}

async function refresh(part) {
  const url = part.dataset.live;
  if (url && !document.hidden && !isInUse(part)) {
    // While the site restarts, the part stays as it was, and the next round tries again.
    const fresh = await partOf(url, part.id).catch(() => null);
    if (fresh && part.dataset.live === url) show(part, fresh);
  }
  schedule(part);
}

function schedule(part) {
  clearTimeout(timers.get(part));
  if (part.dataset.live) timers.set(part, setTimeout(refresh, 1000 * (part.dataset.every ?? 1), part));
}

document.querySelectorAll("[data-live]").forEach(schedule);

addEventListener("submit", async (event) => {
  const form = event.target;
  const part = document.getElementById(form.dataset.into);
  if (!part) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  try {
    show(part, await partOf(form.action, part.id, { method: "POST", body }));
  } catch (error) {
    part.removeAttribute("data-live");
    part.replaceChildren(warning(error));
  }
  schedule(part);
});

// A browser has six connections to a host, so a hidden tab gives its stream up.
const listening = document.querySelector("[data-on]");
let events;
function listen() {
  events?.close();
  if (document.hidden) return;
  events = new EventSource("/events");
  for (const topic of ["open", ...listening.dataset.on.split(" ")]) {
    events.addEventListener(topic, () => refresh(listening));
  }
}
if (listening) {
  document.addEventListener("visibilitychange", listen);
  listen();
}
