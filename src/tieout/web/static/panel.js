// Opens a citation, or a figure's source, beside the page, so that the reader keeps their place.
import { partOf, warning } from "./fetching.js";

const panel = document.getElementById("panel");
const body = document.getElementById("panel-body");

/** The page whose #source this link opens, or null for an ordinary link. */
function sourceOf(link) {
  if (link.origin !== location.origin || link.hasAttribute("data-whole")) return null;
  const isToBlock = new URLSearchParams(link.search).has("block") && link.pathname !== location.pathname;
  if (isToBlock) return `${link.pathname}/passage${link.search}`;
  return link.hasAttribute("data-panel") ? link.href : null;
}

/** The panel covers the claim, which the reader needs beside its source. */
function restated(claim) {
  const copy = claim.cloneNode(true);
  copy.querySelectorAll(".topic, .cite, .working").forEach((extra) => extra.remove());
  const line = document.createElement("p");
  line.className = "claimed";
  line.textContent = copy.textContent;
  return line;
}

addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  const url = link && sourceOf(link);
  if (!url || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  body.replaceChildren(await partOf(url, "source").catch(warning));
  const header = body.querySelector("header");
  const claim = link.closest(".claims > li");
  if (header && claim) header.append(restated(claim));
  if (!panel.open) panel.showModal();
  panel.scrollTop = 0;
  if (header) (body.querySelector(".cited mark") ?? body.querySelector(".cited")).scrollIntoView({ block: "center" });
});
