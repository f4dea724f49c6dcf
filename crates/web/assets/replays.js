// The list of stored campaigns, and the replay of one.
"use strict";

async function replaysPage([run, position], query, leaving) {
  if (run) {
    const stage = new Stage();
    stage.play((signal) => source.recording(run, position, signal), leaving);
    return el("div", { class: "narrow" }, el("h1", { class: "crumbs" }, link(route(["replays"]), "Replays"), " / Recording"), stage.node);
  }
  const list = await source.recordings(query);
  const row = (recording) => [
    link(route(["replays", recording.run, recording.position]), `${recording.suite}/${recording.goal}`),
    endBadge(recording),
    [armName(recording), " ", recording.simulated && tag("simulated", "warn")],
    [recording.task, recording.trial > 1 && hint(`trial ${recording.trial}`)],
    `${recording.attempts} (${recording.strategy})`,
    el("time", {}, when(recording.created)),
  ];
  return [
    el("h1", {}, "Replays"),
    el("p", { class: "muted" }, "Recordings of campaigns, call by call. Watching one calls no model."),
    el("div", { class: "card" },
      el("div", { class: "filters" }, filter("End", "end", [["", "any"], ...Object.keys(ENDS)], ["replays"], query)),
      list.total > 0 && table("Recordings", ["Goal", "End", "Agent", "Task", "Attempts", "Recorded"], list.recordings.map(row)),
      pager(list, "recording", ["replays"], query)),
  ];
}
