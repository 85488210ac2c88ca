// Suggests companies in each box that uses the list #found.
import { onKey } from "./keys.js";

const finder = document.getElementById("finder");
const found = document.getElementById("found");
let pause;

async function suggest(box) {
  const typed = box.value;
  const response = await fetch(`/api/find?${new URLSearchParams({ q: typed })}`).catch(() => null);
  const matches = response?.ok ? (await response.json()).matches : [];
  if (box.value !== typed) return;
  const label = (match) => match.name + (match.formerly && `, formerly ${match.formerly}`);
  found.replaceChildren(...matches.map((match) => new Option(label(match), match.symbol)));
}

addEventListener("input", (event) => {
  if (event.target.list !== found) return;
  clearTimeout(pause);
  pause = setTimeout(suggest, 150, event.target);
});

onKey("/", () => finder.focus());
