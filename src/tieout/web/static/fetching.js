// Every part that a script shows is rendered, and escaped, by the server as part of a whole page.

/** The element with this id in the page at `url`, or the reason why that page lacks it. */
export async function partOf(url, id, options = {}) {
  const response = await fetch(url, { ...options, headers: { Accept: "text/html" } });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const part = page.getElementById(id);
  if (part) return part;
  const cause = page.getElementById("failure");
  throw new Error(`The site answered ${response.status}.`, { cause });
}

/** The failed page's own notice, with any link in it, or else one that is made here. */
export function warning(error) {
  if (error.cause instanceof Element) return error.cause;
  const notice = document.createElement("p");
  notice.className = "notice warn";
  notice.textContent = error instanceof TypeError ? "The site does not answer." : error.message;
  return notice;
}
