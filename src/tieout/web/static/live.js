// Parts of a page that keep themselves up to date.
//   data-live="URL"   fetched again from that page every data-every seconds, for as long as it says so
//   data-on="TOPICS"  also fetched again when /events has one of these
//   data-reload       its arrival reloads the page or, if it says "idle", only a page that is not in use
//   form[data-into]   its reply goes into the element with that id
import { partOf, warning } from "./fetching.js";

const timers = new Map();
const FOCUSABLE = "a, button, summary, [tabindex]";

function isIdle() {
  const isTyped = [...document.querySelectorAll("input")].some((it) => it.value !== it.defaultValue);
  return scrollY === 0 && !isTyped && !isInUse(document.body);
}

/** Replacing it now would take away what the reader has selected, opened or is typing. */
function isInUse(part) {
  const selection = getSelection();
  const isSelected = !selection.isCollapsed && selection.containsNode(part, true);
  return isSelected || document.querySelector("dialog[open]") || part.querySelector(":is(input, select):focus, :popover-open");
}

/** Children that say the same stay, and so the browser keeps the reader's place among them. */
function merge(part, fresh) {
  const stale = [...part.children];
  let last;
  for (const child of [...fresh.children]) {
    const at = stale.findIndex((old) => old.textContent === child.textContent);
    if (at < 0) last ? last.after(child) : part.prepend(child);
    const passed = stale.splice(0, at + 1);
    last = passed.pop() ?? child;
    passed.forEach((old) => old.remove());
  }
  stale.forEach((old) => old.remove());
}

/** Returns a function that finds the element, or the one that has taken its place. */
function bookmark(part, element) {
  const name = (it) => [it.tagName, it.getAttribute("href"), it.textContent].join();
  const alike = () => [...part.querySelectorAll(FOCUSABLE)].filter((it) => name(it) === name(element));
  const place = alike().indexOf(element);
  return () => (element.isConnected ? element : alike()[place]);
}

function show(part, fresh) {
  const reload = fresh.dataset.reload;
  if (reload === "" || (reload === "idle" && isIdle())) return location.reload();
  // The element itself stays, so that a screen reader announces what changed in it.
  for (const name of ["data-live", "data-every"]) {
    if (fresh.hasAttribute(name)) part.setAttribute(name, fresh.getAttribute(name));
    else part.removeAttribute(name);
  }
  const focused = part.contains(document.activeElement) ? bookmark(part, document.activeElement) : null;
  const unfolded = [...part.querySelectorAll("details")].map((it) => it.open);
  merge(part, fresh);
  part.querySelectorAll("details").forEach((it, place) => (it.open ||= unfolded[place]));
  focused?.()?.focus({ preventScroll: true });
}

async function refresh(part) {
  const url = part.dataset.live;
  if (!url || document.hidden) return;
  // While the site restarts, the part stays as it was, and the next round tries again.
  const fresh = isInUse(part) ? null : await partOf(url, part.id).catch(() => null);
  if (isInUse(part)) return schedule(part, 1);
  if (fresh && part.dataset.live === url) show(part, fresh);
  schedule(part);
}

function schedule(part, seconds = part.dataset.every ?? 1) {
  clearTimeout(timers.get(part));
  if (part.dataset.live) timers.set(part, setTimeout(refresh, 1000 * seconds, part));
}

const live = () => document.querySelectorAll("[data-live]");
live().forEach((part) => schedule(part));
document.addEventListener("visibilitychange", () => live().forEach(refresh));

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
