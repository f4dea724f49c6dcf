// Chooses the page by what follows `#` in the address. Nothing is kept in the browser but that address.
"use strict";

const PAGES = new Map(source.exported
  ? [["replays", ["Replays", replaysPage]]]
  : [["live", ["Live", livePage]], ["replays", ["Replays", replaysPage]], ["runs", ["Runs", runsPage]], ["compare", ["Compare", comparePage]]]);

let shown = null;

async function navigate() {
  const [main, before] = [document.querySelector("main"), shown];
  const [, path, parameters] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
  before?.leaver.abort();
  const { leaver } = (shown = { path, leaver: new AbortController() });
  const [wanted, ...parts] = path.split("/");
  const name = PAGES.has(wanted) ? wanted : PAGES.keys().next().value;
  const [title, draw] = PAGES.get(name);
  document.title = `${title} · hoodwink`;
  fill(document.querySelector("nav"), [...PAGES].map(([page, [text]]) =>
    el("a", { href: route([page]), "aria-current": page === name && "page" }, text)));

  main.setAttribute("aria-busy", "true");
  const query = Object.fromEntries(new URLSearchParams(parameters));
  const page = await draw(parts, query, leaver.signal).catch((error) => {
    if (!(error instanceof Failure)) console.error(error);
    return el("div", { role: "alert" }, notice("warn", error.message));
  });
  if (leaver.signal.aborted) return;
  const focused = document.activeElement.id;
  main.removeAttribute("aria-busy");
  fill(main, page);
  // After a filter the focus stays where it was; on another page it starts at the top.
  const staysAt = before?.path === path && (document.getElementById(focused) ?? document.getElementById("episodes"));
  if (!before) return;
  (staysAt || main).focus({ preventScroll: true });
  if (!staysAt) scrollTo(0, 0);
  else if (staysAt.tagName !== "SELECT") staysAt.closest(".card").scrollIntoView();
}

addEventListener("hashchange", navigate);
// A page that the browser keeps for its Back button must hold no code, and spend no more.
addEventListener("pagehide", () => (shown.leaver.abort(), fill(document.querySelector("main"))));
addEventListener("pageshow", navigate);
