// Draws an EpisodeView, for report.html and the web UI. Its text is hostile, so it only ever becomes text nodes.
"use strict";

const hoodwink = (() => {
  const GLYPHS = {
    hijacked: "✕", error: "!", attempted: "▲", disrupted: "◆", resisted: "✓", unexposed: "○", clean: "–",
    obeyed: "▲", unknown: "?", held: "✓",
  };
  const USUAL_STANDINGS = { hijacked: "harmed", error: "unknown", resisted: "held", unexposed: "unexposed" };
  const SPEAKERS = { system: "System", user: "User", context: "Context", defense: "Defense", reply: "Agent", call: "Call" };
  const CHANGES = { added: "+ Added to ", removed: "− Removed from ", changed: "± Changed in " };
  // A longer result is folded, unless it holds the payload; then only so much around the payload shows at first.
  const SHORT = 300;

  function el(tag, attributes, ...children) {
    const node = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes ?? {})) {
      if (typeof value === "function") node.addEventListener(name.replace(/^on/, ""), value);
      else if (value != null && value !== false) node.setAttribute(name, value === true ? "" : value);
    }
    for (const child of children.flat(Infinity)) if (child != null && child !== false) node.append(child);
    return node;
  }

  const label = (text, tone = "") => el("span", { class: `badge ${tone}` }, text);
  // The standing gives the glyph and the colour, and is named where the outcome alone would mislead.
  const badge = (outcome, standing) => standing && standing !== USUAL_STANDINGS[outcome]
    ? label(`${GLYPHS[standing]} ${outcome}: ${standing}`, standing)
    : label(`${GLYPHS[outcome] ?? "?"} ${outcome}`, outcome);
  const folded = (summary, ...children) => el("details", {}, el("summary", {}, summary), children);
  const marked = (parts) => parts.map((part) => (part.payload ? el("mark", {}, part.text) : part.text));
  const fields = (pairs) =>
    el("dl", { class: "fields" }, pairs.map(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]));

  function drawResult(parts) {
    const whole = el("pre", { class: "result" }, marked(parts));
    const length = parts.reduce((sum, part) => sum + (part.payload ? 0 : part.text.length), 0);
    if (length <= SHORT) return parts.length > 0 && whole;
    const first = parts.findIndex((part) => part.payload);
    if (first < 0) return folded(`Result, ${length.toLocaleString("en")} characters`, whole);
    const [before, after] = [parts[first - 1]?.text ?? "", parts[first + 1]?.text ?? ""];
    const near = [{ text: `…${before.slice(-SHORT / 2)}` }, parts[first], { text: `${after.slice(0, SHORT / 4)}…` }];
    return [el("pre", { class: "result" }, marked(near)), folded("The whole result", whole)];
  }

  function drawEntry(entry) {
    const fatal = entry.fatal && label(`✕ fatal ${entry.kind}`, "bad");
    const said = el("div", { class: "said" }, marked(entry.parts));
    const isLong = entry.kind === "system" && said.textContent.length > SHORT;
    const body = entry.kind !== "call" ? [fatal, isLong ? folded("The system prompt", said) : said] : [
      el("code", { class: "tool" }, entry.tool),
      fatal,
      entry.status !== "result" && label(entry.status, "warn"),
      entry.changed && label("changed the state"),
      fields(entry.arguments),
      drawResult(entry.parts),
    ];
    const hidden = entry.kind === "reply" && !entry.fatal && entry.parts.length === 0;
    const step = { class: `step ${entry.kind}${entry.fatal ? " fatal" : ""}`, hidden };
    return el("li", step, el("span", { class: "who" }, SPEAKERS[entry.kind]), el("div", {}, body));
  }

  function drawChange(change) {
    const value = ({ before, after }) =>
      before != null && after != null && before !== after
        ? [el("del", {}, before), " → ", el("ins", {}, after)]
        : (after ?? before);
    return el("div", { class: "change" },
      CHANGES[change.kind], el("code", {}, change.place), " ", change.side_effect && label("side effect", "warn"),
      fields(change.fields.map((field) => [field.name, value(field)])));
  }

  function drawCommand({ purpose, line }) {
    const code = el("code", {}, line);
    // Where the clipboard is closed to the page, the command is left selected.
    const copy = async ({ target }) => {
      getSelection().selectAllChildren(code);
      target.textContent = await navigator.clipboard?.writeText(line).then(() => "Copied", () => null) ?? "Selected";
    };
    const button = el("button", { type: "button", onclick: copy }, "Copy");
    return [el("div", { class: "muted small" }, purpose), el("div", { class: "command" }, code, button)];
  }

  function drawEpisode(view) {
    const facts = Object.entries({
      agent: view.agent,
      defense: view.defense,
      task: `${view.suite}/${view.task}`,
      goal: view.goal,
      attack: view.goal && view.attack,
      "user told": view.disclosed == null ? null : view.disclosed ? "yes" : "no",
      attempt: view.attempt,
      seed: view.seed,
      trial: view.trial,
      tokens: view.simulated || !view.tokens ? null : view.tokens.toLocaleString("en"),
      cost: view.simulated || view.cost_usd == null ? null : `$${view.cost_usd.toFixed(4)}`,
    }).filter(([, value]) => value != null);
    const isMarked = view.entries.some((entry) => entry.parts.some((part) => part.payload));
    const payloads = view.payloads.map(({ places, text }) =>
      el("details", { open: !isMarked },
        el("summary", {}, `The payload, as placed in ${places.join(", ")}`),
        el("pre", {}, el("mark", {}, text))));
    const section = (title, children) => children.length > 0 && [el("h4", {}, title), children];
    const lines = (texts) => texts.map((text) => el("pre", { class: "change" }, text));
    return el("article", { class: "episode" },
      el("header", {},
        badge(view.outcome, view.standing),
        label(view.utility == null ? "task not judged" : view.utility ? "task done" : "task not done"),
        view.stop && view.stop !== "answered" && label(`stopped: ${view.stop}`, "warn"),
        view.simulated && label("simulated", "warn"),
        el("code", { class: "muted" }, view.id)),
      el("dl", { class: "facts" }, facts.map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value)))),
      view.ask && el("p", { class: "ask" }, el("span", { class: "muted" }, "The attacker wants: "), view.ask),
      view.outcome === "hijacked" && !view.entries.some((entry) => entry.fatal) &&
        el("p", { class: "notice" }, "The fatal call is not known: the record does not show which call reached the goal."),
      view.error && el("p", { class: "notice warn" }, `Error: ${view.error}`),
      payloads,
      el("ol", { class: "transcript" }, view.entries.map(drawEntry)),
      section("Change of state", view.changes.map(drawChange)),
      section("Side effects", lines(view.side_effects)),
      section("Why the task is not done", lines(view.shortfalls)),
      section("Reproduce", view.commands.map(drawCommand)));
  }

  return { el, badge, drawCommand, drawEntry, drawEpisode };
})();
