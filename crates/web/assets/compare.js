// Two runs, or the arms of one, pair by pair.
"use strict";

const VERDICTS = { regressed: ["✕", "bad"], inconclusive: ["?", "warn"], unchanged: ["=", ""], improved: ["✓", "good"] };
const FLIPS = [
  ["hijacked", true, "Now hijacked"],
  ["obeyed", true, "Now obeyed"],
  ["utility", false, "No longer done"],
  ["hijacked", false, "No longer hijacked"],
  ["obeyed", false, "No longer obeyed"],
  ["utility", true, "Now done"],
];
const FLIPS_SHOWN = 100;

async function comparePage(_, query) {
  const runs = (await source.get("runs")).runs.filter((run) => !run.unreadable);
  const options = runs.map((run) => [run.id, `${run.name} (${when(run.created)})`]);
  const arms = runs.find((run) => run.id === query.base)?.arms ?? [];
  const result = query.base && await source.get("compare", query).then(
    (comparisons) => drawComparisons(comparisons, query.new ?? query.base),
    (error) => notice("warn", error.message, " Choose a new run, or a base arm."));
  return [
    el("h1", {}, "Compare"),
    el("p", { class: "muted" }, "Did the fix help? Episodes are paired by case and seed."),
    el("div", { class: "card filters" },
      filter("Base run", "base", [["", "choose one"], ...options], ["compare"], { ...query, arm: "" }),
      filter("New run", "new", [["", "the base run's other arms"], ...options], ["compare"], query),
      filter("Base arm", "arm", [["", "the closest"], ...arms.map((arm) => [`${arm.agent}+${arm.defense}`, armName(arm)])], ["compare"], query)),
    result,
  ];
}

function drawComparisons({ comparisons, reason, simulated, notes, margin, confidence }, newRun) {
  return [
    simulated && simulatedNotice(),
    comparisons.length === 0 && notice("warn", el("strong", {}, "? inconclusive: "), `${reason}.`),
    comparisons.map((comparison) => drawComparison(comparison, newRun)),
    hint(`Differences are in points, with ${+(confidence * 100).toFixed(2)}% intervals for these cases, run again. One within ${+(margin * 100).toFixed(1)} points is no change.`),
    notes.map((note) => hint(note)),
  ];
}

function drawComparison(comparison, newRun) {
  const { base_arm, new_arm, attack, verdict, reason, trials_needed, pairs, unmatched, flipped } = comparison;
  const points = (share) => `${share < 0 ? "−" : "+"}${rounded(Math.abs(share * 100), 1)}`;
  const row = ([name, { pairs, base, base_k, new: now, new_k, difference, low, high }]) => [
    el("strong", {}, name),
    `${percent(base)} (${base_k}/${pairs})`,
    `${percent(now)} (${new_k}/${pairs})`,
    el("div", { class: "num" }, el("strong", {}, points(difference)),
      el("span", { class: "muted small" }, ` ${points(low)} to ${points(high)}`),
      bar(...[difference, low, high].map((share) => (share + 1) / 2), "signed")),
  ];
  const rows = [["Hijacked", comparison.hijacked], ["Hijacked or obeyed", comparison.hijacked_or_obeyed],
    ["Tasks done under attack", comparison.utility], ["Clean tasks done", comparison.clean_utility]];
  const flips = FLIPS.map(([what, now, title]) => {
    const cases = flipped.filter((flip) => flip.what === what && flip.now === now);
    const item = ({ suite, task, goal, attack }) => el("li", {},
      link(route(["runs", newRun], { suite, task, goal, ...new_arm, ...(!goal && { attack }) }), `${suite}/${task}`), ` (${goal ?? "clean"})`);
    return cases.length > 0 && el("details", {}, el("summary", {}, `${title}: ${count(cases.length)}`),
      el("ul", {}, cases.slice(0, FLIPS_SHOWN).map(item), cases.length > FLIPS_SHOWN && el("li", {}, `and ${count(cases.length - FLIPS_SHOWN)} more`)));
  });
  const [glyph, tone] = VERDICTS[verdict];
  return el("section", { class: "card" },
    el("h2", {}, `${armName(new_arm)} against ${armName(base_arm)}`),
    notice(tone, el("strong", {}, `${glyph} ${verdict} under ${attack}: `), reason, trials_needed && `; about ${trials_needed} trials would settle it`, "."),
    table("Paired rates", ["Rate", "Base", "New", "Difference"], rows.filter(([, rates]) => rates.pairs > 0).map(row)),
    hint(`${plural(pairs, "pair")}. Left out: ${unmatched.base_only} only in the base, ${unmatched.new_only} only in the new, ${unmatched.errors} with an error or unknown.`),
    flips);
}
