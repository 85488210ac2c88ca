// What the panel and the reader share: landing on what is cited, and copying a link to it.

/** Brings the marked figure into view or, without one, the highlighted words or the block. */
export function reveal(root) {
  const [target] = [".cited .marked", ".cited mark", ".cited"].flatMap((each) => root.querySelector(each) ?? []);
  if (!target) return;
  // The middle of a long passage would leave its start off the screen.
  const isLong = target.getBoundingClientRect().height > innerHeight / 2;
  const isRow = target.matches("tr");
  (isRow ? target.cells[0] : target).scrollIntoView({ block: isLong ? "start" : "center", inline: "nearest" });
  // A table scrolls within its own box, whose top has the column heads.
  target.closest(".scroll")?.scrollIntoView({ block: "nearest" });
}

/** False where a browser keeps its clipboard closed, as on a site without TLS. */
export async function copy(text) {
  return navigator.clipboard?.writeText(text).then(() => true, () => false) ?? false;
}
