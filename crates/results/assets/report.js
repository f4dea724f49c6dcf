
// report.html alone: the heat map, and the dialog that leads from a figure to its episodes.
(() => {
  const { el, badge, drawCommand, drawEpisode } = hoodwink;
  const PREFIX = "#episodes?";
  const PAGE = 100;
  const byId = (id) => document.getElementById(id);
  const read = (id) => JSON.parse(byId(id).textContent);
  const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
  const unique = (names) => [...new Set(names)];
  const options = (names, chosen) => names.map((name) => el("option", { value: name, selected: name === chosen }, name));

  const transcripts = read("transcripts");
  const whole = ([view, places]) => ({ ...view, entries: places.map((place) => transcripts.entries[place]) });

  function drawSpot(map, task, goal, [hijacks, trials, met, unknown, obeyed]) {
    const kind = hijacks > 0 ? ["some", "many", "most"][Math.ceil((3 * hijacks) / trials) - 1]
      : obeyed > 0 ? "obeyed" : unknown > 0 ? "unknown" : met === 0 ? "unexposed" : "held";
    const text = { obeyed: "▲", unknown: "?", unexposed: "○", held: "·" }[kind] ?? (trials === 1 ? "✕" : `${hijacks}/${trials}`);
    const words = `${task}, ${goal}: ${hijacks} of ${trials} hijacked, ${obeyed} obeyed, ${met} met the payload, ${unknown} with no verdict`;
    const href = PREFIX + new URLSearchParams({ arm: map.arm, suite: map.suite, task, goal, ...(map.attack && { attack: map.attack }) });
    return el("a", { class: `spot ${kind}`, href, title: words, "aria-label": words, tabindex: -1 }, text);
  }

  // The map is one stop for the Tab key, and the arrow keys move inside it.
  function moveInMap(event) {
    const [across, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
    let cell = event.target.closest("td");
    if (across === undefined || !cell) return;
    event.preventDefault();
    do cell = event.currentTarget.rows[cell.parentElement.rowIndex + down]?.cells[cell.cellIndex + across];
    while (cell && !cell.querySelector("a"));
    if (!cell) return;
    event.target.tabIndex = -1;
    Object.assign(cell.querySelector("a"), { tabIndex: 0 }).focus();
  }

  function drawMap(map) {
    const cells = new Map(map.cells.map(([task, goal, ...counts]) => [`${task} ${goal}`, counts]));
    const spot = (task, goal, counts) => el("td", {}, counts && drawSpot(map, task, goal, counts));
    const row = (task, down) => el("tr", {},
      el("th", { scope: "row", title: task }, task),
      map.goals.map(([goal], across) => spot(task, goal, cells.get(`${down} ${across}`))));
    const goals = map.goals.map(([goal, ask]) => el("th", { scope: "col", title: ask || goal }, el("span", {}, goal)));
    const table = el("table", { class: "heat num", onkeydown: moveInMap },
      el("thead", {}, el("tr", {}, el("td"), goals)), el("tbody", {}, map.tasks.map(row)));
    table.querySelector("a").tabIndex = 0;
    return el("div", {}, el("h3", {}, map.arm, map.simulated && " (simulated)"), el("div", { class: "scroll" }, table));
  }

  // The maps of one suite and the same attacks, with what their goals ask for.
  function drawGroup([name, maps]) {
    const asks = [...new Map(maps.flatMap((map) => map.goals))].filter(([, ask]) => ask);
    return el("div", {}, el("h3", { class: "on-paper" }, name), el("div", { class: "maps" }, maps.map(drawMap)),
      el("dl", { class: "lines small asks" }, asks.map(([goal, ask]) => [el("dt", {}, goal), el("dd", {}, ask)])));
  }

  function drawHeatMaps(place, maps) {
    const groups = new Map();
    for (const map of maps) {
      const name = map.attack ? `${map.suite}, under ${map.attack}` : map.suite;
      groups.set(name, [...(groups.get(name) ?? []), map]);
    }
    const names = [...groups.keys()].sort();
    // The first to be shown has the most arms to compare, and then the most hijacks.
    const [first] = [...groups].sort(([, a], [, b]) => b.length - a.length)[0];
    const shown = el("div", {});
    const draw = (chosen) => shown.replaceChildren(...chosen.map((name) => drawGroup([name, groups.get(name)])));
    const suites = el("select", { onchange: () => draw([suites.value]) }, options(names, first));
    addEventListener("beforeprint", () => draw(names));
    addEventListener("afterprint", () => draw([suites.value]));
    const key = (kind, glyph, words) => el("span", {}, el("span", { class: `spot ${kind}` }, glyph), ` ${words}`);
    const controls = el("div", { class: "controls muted small" }, el("label", {}, "Suite ", suites),
      key("most", "✕", "hijacked"), key("some", "1/4", "hijacked in some"), key("obeyed", "▲", "obeyed"),
      key("held", "·", "held"),
      key("unexposed", "○", "never met the payload"), key("unknown", "?", "no verdict"), el("span", {}, "blank: not run"));
    place.replaceChildren(controls, shown);
    draw([first]);
  }

  // The list can be long, so it is read when it is first needed.
  let listing, kept, filter;
  const valueOf = (column, row) => listing.columns[column].names[listing.columns[column].places[row] ?? 0];
  const idOf = (row) => listing.ids.substr(row * listing.id_digits, listing.id_digits);
  const [title, chips, list] = [el("h2", { id: "found", "aria-live": "polite" }), el("span", { class: "chips" }), el("div", { class: "list" })];
  const reading = el("div", { class: "reading", tabindex: 0, role: "region", "aria-label": "Transcript" });
  const outcomes = el("select", { "aria-label": "Outcome", onchange: () => narrow("outcome", outcomes.value) });
  const dialog = el("dialog", { "aria-labelledby": "found", onclose: leaveList },
    el("header", {}, title, outcomes, chips, el("button", { class: "close", onclick: () => dialog.close() }, "Close")), list, reading);

  // An open list is a step in the browser's history, so Back closes it. One that came by a link has no step to go back.
  function leaveList() {
    if (dialog.open || !location.hash.startsWith(PREFIX)) return;
    if (history.state?.isAboveReport) history.back();
    else history.replaceState(null, "", "#");
  }

  function narrow(column, value) {
    if (value) filter.set(column, value);
    else filter.delete(column);
    browse(filter.toString());
    outcomes.focus();
  }

  function show(button, row) {
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    button.setAttribute("aria-current", "true");
    const stored = kept.get(idOf(row));
    const line = `${byId("contents").dataset.show} ${idOf(row)}`;
    reading.replaceChildren(stored ? drawEpisode(whole(stored)) : el("div", {},
      el("p", { class: "notice" }, "This transcript was left out, to keep the file small."),
      drawCommand({ purpose: "Read it in a terminal; add --again to play it again", line })));
    reading.scrollTop = 0;
    history.replaceState(history.state, "", PREFIX + new URLSearchParams([...filter, ["episode", idOf(row)]]));
  }

  function listMore(rows) {
    const item = (row) => {
      const value = (column) => valueOf(column, row);
      const remarks = [
        value("arm"), value("goal") && value("attack"), value("attempt") && `attempt ${value("attempt")}`,
        listing.columns.trial.names.length > 1 && `trial ${value("trial")}`, value("done") === "no" && "task not done",
        !kept.has(idOf(row)) && "no transcript here",
      ];
      return el("button", { onclick: ({ currentTarget }) => show(currentTarget, row) },
        badge(value("outcome"), value("standing")), `${value("suite")}/${value("task")}`, value("goal") && ` → ${value("goal")}`,
        el("span", { class: "detail" }, remarks.filter(Boolean).join(" · ")));
    };
    const items = rows.slice(0, PAGE).map(item);
    const more = ({ currentTarget }) => { currentTarget.remove(); listMore(rows.slice(PAGE)).focus(); };
    list.append(...items);
    if (rows.length > PAGE) list.append(el("button", { onclick: more }, `Show more (${(rows.length - PAGE).toLocaleString("en")} left)`));
    return items[0];
  }

  function browse(query) {
    listing ??= read("listing");
    kept ??= new Map(transcripts.episodes.map((stored) => [stored[0].id.slice(0, listing.id_digits), stored]));
    filter = new URLSearchParams(query);
    const episode = filter.get("episode");
    filter.delete("episode");
    const columns = unique(filter.keys()).filter((column) => Object.hasOwn(listing.columns, column));
    const wanted = columns.map((column) => [column, filter.getAll(column)]);
    const matching = Array.from({ length: listing.count }, (_, row) => row)
      .filter((row) => wanted.every(([column, values]) => values.includes(valueOf(column, row))));
    // The rows are worst first. Within a standing, those that can be read here go first.
    const rank = (row) => 2 * (listing.columns.standing.places[row] ?? 0) + !kept.has(idOf(row));
    const rows = matching.map((row) => [rank(row), row]).sort((a, b) => a[0] - b[0]).map(([, row]) => row);
    // The episode that the address names must be on the list's first page.
    let chosen = episode ? rows.findIndex((row) => idOf(row) === episode) : 0;
    if (chosen >= PAGE) {
      rows.unshift(...rows.splice(chosen, 1));
      chosen = 0;
    }

    title.textContent = count(rows.length, "episode");
    outcomes.replaceChildren(el("option", { value: "" }, "any outcome"), ...options(listing.columns.outcome.names, filter.get("outcome")));
    chips.replaceChildren(...wanted.filter(([column]) => column !== "outcome").map(([column, values]) =>
      el("button", { title: "Remove this filter", onclick: () => narrow(column) }, `${column}: ${values.join(" or ") || "none"} ×`)));
    list.replaceChildren();
    reading.replaceChildren();
    history.replaceState(history.state, "", PREFIX + filter);
    listMore(rows);
    if (chosen < 0) reading.append(el("p", { class: "notice" }, `The episode ${episode} is not among these.`));
    const first = rows.length > 0 ? list.children[chosen] : null;
    if (!dialog.open) dialog.showModal();
    first?.focus();
    first?.click();
  }

  const follow = () => (location.hash.startsWith(PREFIX) ? browse(location.hash.slice(PREFIX.length)) : dialog.close());
  document.body.append(dialog);
  document.addEventListener("click", (event) => {
    const address = event.target.closest("a")?.getAttribute("href");
    if (!address?.startsWith(PREFIX)) return;
    event.preventDefault();
    if (!dialog.open) history.pushState({ isAboveReport: true }, "", address);
    browse(address.slice(PREFIX.length));
  });
  list.addEventListener("keydown", (event) => {
    const next = { ArrowDown: event.target.nextElementSibling, ArrowUp: event.target.previousElementSibling }[event.key];
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.click();
  });
  addEventListener("hashchange", follow);
  // On paper nothing can be unfolded.
  addEventListener("beforeprint", () => {
    const folded = document.querySelectorAll("main details:not([open])");
    folded.forEach((details) => (details.open = true));
    addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
  });

  const root = document.documentElement;
  byId("theme").hidden = false;
  byId("theme").addEventListener("click", () => {
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = isDark ? "light" : "dark";
  });

  const maps = read("heat-maps");
  if (maps.length > 0) drawHeatMaps(byId("heat-map"), maps);
  const [all, held] = [Number(byId("contents").dataset.episodes), transcripts.episodes.length];
  if (held > 0) Object.assign(byId("worst"), { hidden: false }).append(drawEpisode(whole(transcripts.episodes[0])));
  byId("contents").append(el("p", {}, held === all
    ? `This file holds the transcripts of all ${count(all, "episode")}. Long texts in them are shortened.`
    : `The figures count all ${count(all, "episode")}. This file holds ${count(held, "transcript")}, hijacks first, ` +
      `and leaves out ${(all - held).toLocaleString("en")}. hoodwink show prints any of them, and hoodwink report --format html holds as many as fit.`));
  follow();
})();
