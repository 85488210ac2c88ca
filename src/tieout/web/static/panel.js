// Opens a citation, or a figure's source, beside the page, so that the reader keeps their place.
import { partOf, warning } from "./fetching.js";
import { copy, reveal } from "./sources.js";

const panel = document.getElementById("panel");
const body = document.getElementById("panel-body");
let opener, loading, leaving;

/** The page whose #source this link opens, or null for an ordinary link. */
function sourceOf(link) {
  if (link.origin !== location.origin || link.hasAttribute("data-whole")) return null;
  const isToFiling = /\/filings\/[^/]+$/.test(link.pathname);
  if (!isToFiling) return link.hasAttribute("data-panel") ? link.href : null;
  const isToBlock = new URLSearchParams(link.search).has("block") && link.pathname !== location.pathname;
  return isToBlock ? `${link.pathname}/passage${link.search}` : null;
}

/** The panel covers the claim, which the reader needs beside its source. */
function claimAround(link) {
  const claim = link.closest(".claims > li")?.cloneNode(true);
  claim?.querySelectorAll(".topic, .cite, .working").forEach((extra) => extra.remove());
  return claim?.textContent;
}

function paragraph(className, textContent) {
  return Object.assign(document.createElement("p"), { className, textContent });
}

async function show({ source, claim }) {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  body.replaceChildren(paragraph("remark waiting", "Opening the source…"));
  panel.ariaBusy = "true";
  if (!panel.open) panel.showModal();
  const part = await partOf(source, "source", { signal }).catch(warning);
  if (signal.aborted) return;
  body.replaceChildren(part);
  panel.ariaBusy = "false";
  const header = part.querySelector("header");
  if (claim) header?.append(paragraph("claimed", claim));
  panel.style.setProperty("--header", `${header?.offsetHeight ?? 0}px`);
  panel.scrollTop = 0;
  reveal(part);
}

// An open panel is an entry in the history, so that Back closes it and a return reopens it.
function followHistory() {
  leaving?.resolve();
  leaving = null;
  if (history.state?.source) show(history.state);
  else if (panel.open) panel.close();
}

addEventListener("popstate", followHistory);
followHistory();

panel.addEventListener("close", () => {
  if (panel.open) return;
  loading?.abort();
  opener?.focus({ preventScroll: true });
  if (!history.state?.source) return;
  leaving = Promise.withResolvers();
  history.back();
});

addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  // A page's index covers it on a phone.
  if (link.matches("nav:popover-open a")) link.closest("nav").hidePopover();
  if (link.hasAttribute("data-copy")) {
    event.preventDefault();
    if (await copy(link.href)) link.textContent = "Copied";
    else location.assign(link.href);
    return;
  }
  const source = sourceOf(link);
  if (!source) return;
  event.preventDefault();
  await leaving?.promise;
  const state = { source, claim: claimAround(link) };
  if (!panel.open) {
    // A tick's working closes as the panel opens, so the keyboard returns to the tick.
    const working = link.closest("[popover]");
    opener = working ? document.querySelector(`[popovertarget="${working.id}"]`) : link;
  }
  if (history.state?.source) history.replaceState(state, "");
  else history.pushState(state, "");
  show(state);
});
