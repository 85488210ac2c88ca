// Every part that a script shows is rendered, and escaped, by the server as part of a whole page.

/** The element with this id in the page at `url`, or the reason why that page lacks it. */
export async function partOf(url, id, options = {}) {
  const response = await fetch(url, { ...options, headers: { Accept: "text/html" } });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const part = page.getElementById(id);
  if (part) return part;
  throw new Error(page.getElementById("failure")?.textContent ?? `The site answered ${response.status}.`);
}

export function warning(error) {
  const notice = document.createElement("p");
  notice.className = "notice warn";
  notice.textContent = error instanceof TypeError ? "The site does not answer." : error.message;
  return notice;
}
