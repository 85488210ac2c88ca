// Keeps the chosen layout, in a cookie so that the server draws the next redline that way.
const YEAR = 365 * 86400;

addEventListener("change", ({ target }) => {
  if (target.name !== "layout") return;
  document.cookie = `layout=${target.value}; path=/companies; max-age=${YEAR}; samesite=lax`;
  const url = new URL(location);
  url.searchParams.set("layout", target.value);
  history.replaceState(history.state, "", url);
});
