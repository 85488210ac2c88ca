// The whole filing: it opens on what is cited, and gives a link to any paragraph or row.
import { onKey } from "./keys.js";
import { copy, reveal } from "./sources.js";

const text = document.querySelector(".document");
const button = document.getElementById("link-here");
const BLOCK = ":is(p, h2, h3, h4, h5, tr)[id]";
let tapped, pause;

// A reload or a return keeps the reader's own place.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") {
  const cited = text.querySelector(".cited");
  const land = () => document.fonts.ready.then(() => reveal(text));
  if (cited && ["", `#${cited.id}`].includes(location.hash)) addEventListener("load", land);
}

function isOnScreen(block) {
  const box = block.getBoundingClientRect();
  return box.bottom > 40 && box.top < innerHeight;
}

/** The block that was selected or tapped, if it is on the screen, or else the first that is. */
function here() {
  const selected = getSelection().anchorNode?.parentElement?.closest(BLOCK);
  return [selected, tapped, ...text.querySelectorAll(BLOCK)].find((block) => block && isOnScreen(block));
}

async function linkHere() {
  const block = here();
  if (!block) return;
  const { href } = block.querySelector(".anchor");
  text.querySelector(".linked")?.classList.remove("linked");
  block.classList.add("linked");
  history.replaceState(null, "", href);
  const notice = document.getElementById("copied");
  notice.textContent = (await copy(href)) ? "Copied" : "The address bar has the link";
  clearTimeout(pause);
  pause = setTimeout(() => notice.replaceChildren(), 4000);
}

button.hidden = false;
button.addEventListener("click", linkHere);
text.addEventListener("click", (event) => (tapped = event.target.closest(BLOCK)));
onKey("l", linkHere);
