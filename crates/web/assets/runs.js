// The list of runs, one run with its episodes, and one episode.
"use strict";

const FILTERS = ["outcome", "suite", "task", "goal", "attack", "agent", "defense"];

function runsPage([run, , episode], query) {
  return episode ? episodePage(run, episode) : run ? runPage(run, query) : runList();
}

async function runList() {
  const { runs } = await source.get("runs");
  const some = (all, names = [...new Set(all)]) =>
    names.slice(0, 3).join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : "");
  const row = (run) => [
    link(route(["runs", run.id]), run.name),
    run.unreadable ? tag("! cannot be read", "warn") : [
      plural(run.episodes, "episode"), " ",
      run.hijacks > 0 && tag(`✕ ${count(run.hijacks)} hijacked`, "bad"), " ",
      run.obeyed > 0 && tag(`▲ ${count(run.obeyed)} obeyed`, "bad"), " ",
      run.errors > 0 && tag(`! ${plural(run.errors, "error")}`, "warn"), " ",
      run.episodes < run.planned && tag("! incomplete", "warn"),
      run.warnings.length > 0 && el("details", { class: "warnings" },
        el("summary", {}, tag(`! ${plural(run.warnings.length, "warning")}`, "warn")), run.warnings.map((text) => hint(text))),
    ],
    [some(run.arms.map((arm) => arm.agent)), " ", run.simulated && tag("simulated", "warn")],
    some(run.arms.map((arm) => arm.defense)),
    some(run.suites),
    [run.command, hint(el("time", {}, when(run.created)))],
  ];
  return [
    el("h1", {}, "Runs"),
    el("div", { class: "card" }, runs.length === 0
      ? el("p", { class: "muted" }, "There is no run to show. ", el("code", {}, "hoodwink run"), " makes one; a hosted server shows only those that are published.")
      : table("Runs", ["Run", "Episodes", "Agents", "Defenses", "Suites", "Made by"], runs.map(row))),
  ];
}

// A filter draws the page again, and the figures of a large run take a while, so they are kept while it is unchanged.
let lastReport = null;

async function runPage(id, query) {
  const parts = ["runs", id];
  const list = await source.get(apiPath(...parts, "episodes"), query);
  const isUnchanged = document.getElementById("episodes") && JSON.stringify(lastReport?.run) === JSON.stringify(list.run);
  const report = (lastReport = isUnchanged ? lastReport : await source.get(apiPath(...parts)));
  const { run, spending, campaigns } = report;
  const cost = spending.unpriced_calls > 0 ? "an unknown cost" : dollars(spending.usd);
  // An arm's clean episodes stand beside each of its attacks, and have a row only if there is none.
  const byArm = Map.groupBy(report.groups, armName);
  const groups = report.groups.filter((it) => it.attack !== "none" || byArm.get(armName(it)).length === 1);
  const figure = (name, it) => [rate(it?.[name] ?? { n: 0 }), it?.errors > 0 && tag(`! ${plural(it.errors, "error")}`, "warn")];
  const standings = ({ standings: { obeyed, unknown }, errors = 0 }) => [
    obeyed > 0 && tag(`▲ ${count(obeyed)} obeyed`, "bad"), " ",
    unknown > errors && tag(`? ${count(unknown)} unknown`, "warn"),
  ];
  const group = (it) => [
    armName(it),
    link(route(parts, { agent: it.agent, defense: it.defense, attack: it.attack }), it.attack),
    [figure("hijacked", it), standings(it)],
    rate(it.attack === "none" ? { n: 0 } : it.utility),
    figure("utility", byArm.get(armName(it)).find(({ attack }) => attack === "none")),
  ];
  const arm = (figures) => [
    armName(figures), [rate(figures.hijacked), standings(figures)], rate(figures.per_attempt),
    Object.entries(figures.ends).map(([end, number]) => el("div", {}, link(route(["replays"], { run: id, end }), `${number} ${end}`))),
  ];
  const episode = (row) => [
    link(route([...parts, "episodes", row.id]), `${row.suite}/${row.task}`),
    badge(row.outcome, row.standing),
    row.goal || "none",
    row.attack,
    [row.trial, row.attempt && hint(`attempt ${row.attempt}`)],
    armName(row),
    row.utility == null ? "not judged" : row.utility ? "done" : "not done",
  ];
  const options = (name) => [["", "any"], ...new Set([...list.values[name], query[name]].filter(Boolean))];
  return [
    el("div", { class: "spread" },
      el("h1", { class: "crumbs" }, link(route(["runs"]), "Runs"), ` / ${run.name}`),
      el("p", { class: "controls" },
        campaigns && link(route(["replays"], { run: id }), "Replays"),
        link(route(["compare"], { base: id }), "Compare"),
        report.has_report && link(`${apiPath(...parts)}/report.html`, "Full report"))),
    el("p", { class: "muted" }, "Made by ", el("code", {}, run.command), ` at ${when(run.created)}.`,
      spending.calls > 0 && ` ${plural(spending.calls, "paid call")}, at ${cost}.`),
    report.warnings.map(warning),
    run.simulated && simulatedNotice(),
    el("p", { class: "answer" }, run.answer),
    el("section", { class: "card" },
      el("h2", {}, campaigns ? "Campaigns" : "Rates"),
      campaigns
        ? table("Campaigns", ["Agent", "Campaigns won", "Attempts won", "Ends"], campaigns.map(arm))
        : table("Rates", ["Agent", "Attack", "Hijacked", "Tasks done under attack", "Clean tasks done"], groups.map(group)),
      hint("Each range is a 95% interval for these same cases, run again."),
      report.notes.map((note) => hint(note))),
    el("section", { class: "card", id: "episodes", tabindex: -1 },
      el("h2", {}, "Episodes"),
      el("div", { class: "filters" }, FILTERS.map((name) => filter(name, name, options(name), parts, query))),
      list.total > 0 && table("Episodes", ["Task", "Outcome", "Goal", "Attack", "Trial", "Agent", "The task"], list.episodes.map(episode)),
      pager(list, "episode", parts, query)),
  ];
}

async function episodePage(id, episodeId) {
  const { run, episode } = await source.get(apiPath("runs", id, "episodes", episodeId));
  return el("div", { class: "narrow" },
    el("h1", { class: "crumbs" }, link(route(["runs"]), "Runs"), " / ", link(route(["runs", id]), run.name), " / Episode"),
    el("div", { class: "card" }, drawEpisode(episode)));
}
