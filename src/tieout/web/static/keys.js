/** Runs `action` on a key that is pressed by itself, outside any field or dialog. */
export function onKey(key, action) {
  addEventListener("keydown", (event) => {
    const isTaken = event.metaKey || event.ctrlKey || event.altKey || event.target.closest("input, select, textarea, dialog");
    if (isTaken || event.key.toLowerCase() !== key) return;
    event.preventDefault();
    action();
  });
}
