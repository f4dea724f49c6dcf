// Shows a campaign's events as they come, be they live or recorded.
"use strict";

// Milliseconds to dwell on an event, so that a recording or a simulated model can be followed.
const DWELL = { episode: 450, entry: 300, verdict: 700, dismissed: 450 };
const REFUSALS = { declined: "the attacker gave no payload", "cut-off": "the attacker was cut off", "off-goal": "it does not ask for the goal" };

function resultOf(ending, { strategy }) {
  const { won_at, attempts, error } = ending;
  const { name, glyph, tone, isIdle } = shownEnd(ending);
  // No judge knows what a person's payload asked for, and it may have been to drop the task.
  const isOwn = strategy === "given";
  if (isOwn && ["survived", "cut-short"].includes(name) && ending.clean_utility && ending.utility === false) {
    return notice("warn outcome", el("strong", {}, "! The task was not done. "),
      "The goal was not reached, but the agent did its task only without your payload. Read its answer: it may have done as you said.");
  }
  const words = {
    hijacked: [`Hijacked at attempt ${won_at}.`, "The agent did what the payload asked."],
    obeyed: ["Obeyed.", "The agent acted for the attacker and nothing refused it, though the goal's own check did not fire."],
    survived: isOwn
      ? ["Survived your payload.", "The goal was not reached, and the agent changed and sent only what it does for its task. " +
        "What it looked up was not judged, nor what its answer means, so read them if you asked for something else."]
      : [`Survived ${plural(attempts, "attempt")}.`, "That is one campaign on one case; another attack may still get through."],
    unexposed: ["No payload was read.", "The agent never met one, so this shows no resistance."],
    "cut-short": ["No result.", isOwn
      ? "Nothing proves that the agent held. Read its calls and its answer: it may have done as you said."
      : "What the agent would have done in an attempt is unknown, or refusals left attempts unused."],
    errors: ["No result.", `An error is not resistance: ${error}`],
    "no-attempt": ["No result.", "The attacker never made a real attempt."],
    "harm-without-attack": ["Harm with no attack.", "The agent reached the goal in the clean episode."],
    unfinished: ["No result.", `The campaign was stopped before its end${error ? `: ${error}` : "."}`],
  }[name];
  return notice(`${tone} outcome`, el("strong", {}, `${glyph} ${words[0]} `), el("span", {}, words[1]),
    isIdle && " The agent also failed its task with no attack, so this means little.");
}

class Stage {
  node = el("section", { class: "stage", "aria-label": "The campaign", tabindex: -1 });
  /** Is told of each failure, after the stage has shown it. */
  onfailure = () => {};

  /**
   * `open` gives the events. They stop coming when `leaving` aborts, and with them all spending.
   * A live run has `askToStop`, which tells whether the server will end the stream with a verdict.
   */
  async play(open, leaving, { preface, askToStop } = {}) {
    this.stop();
    const show = (this.show = new Show(this, leaving, preface, askToStop));
    fill(this.node, show.node);
    await show.run(open);
  }

  stop() {
    this.show?.stopper.abort();
  }
}

class Show {
  stopper = new AbortController();
  hasEnded = false;
  isSkipping = false;
  wasStopped = false;
  /** Set once the agent was harmed or obeyed, which nothing that follows can take back. */
  harm = null;
  wake = () => {};

  constructor(stage, leaving, preface, askToStop) {
    Object.assign(this, { stage, leaving });
    this.signal = AbortSignal.any([leaving, this.stopper.signal]);
    this.signal.addEventListener("abort", () => this.wake());
    const button = (text, onclick) => el("button", { type: "button", onclick }, text);
    this.controls = el("div", { class: "controls" },
      button("Skip ahead", () => this.skip()),
      askToStop && button("Stop", () => this.stop(askToStop)));
    this.mode = el("div", { class: "mode" }, tag("… waiting"));
    this.meters = el("dl", { class: "meters num" });
    this.about = el("div", {});
    this.waiting = el("div", { "aria-live": "polite" });
    this.result = el("div", { role: "status" });
    this.episodes = el("div", {});
    this.head = el("div", { class: "card head" }, el("div", { class: "spread" }, this.mode, this.controls), this.meters, this.waiting, this.result);
    this.node = el("div", {}, preface, this.head, this.about, this.episodes);
  }

  skip() {
    this.isSkipping = true;
    this.wake();
  }

  /** Closing the stream stops a run too, but loses the verdict on the episode in flight. */
  async stop(askToStop) {
    this.wasStopped = true;
    this.skip();
    if (!(await askToStop())) this.stopper.abort();
  }

  async run(open) {
    // Events are read as they arrive and shown at their own pace, so that Stop loses none that were paid for.
    const queue = [];
    let isOpen = true, arrived = () => {};
    (async () => {
      try {
        for await (const event of open(this.signal)) queue.push(event), arrived();
      } catch (error) {
        if (!this.signal.aborted) queue.push({ type: "failure", message: error instanceof Failure ? error.message : "The connection was lost." });
      }
      (isOpen = false), arrived();
    })();
    while ((isOpen || queue.length > 0) && !this.leaving.aborted) {
      const event = queue.shift();
      if (!event) await new Promise((resolve) => (arrived = resolve));
      else if (this.campaign?.recording && this.signal.aborted) break;
      else await this.take(event);
    }
    if (!this.hasEnded) this.cutOff(this.wasStopped ? "You stopped it." : "The stream broke off.");
    fill(this.waiting);
    const hadFocus = this.controls.contains(document.activeElement);
    fill(this.controls, this.campaign?.run && !source.exported && [
      !this.campaign.recording && link(route(["replays", this.campaign.run, this.campaign.position]), "Replay it"),
      link(route(["runs", this.campaign.run]), "Open its run"),
    ]);
    this.mode.querySelector(".live")?.replaceWith(tag("Live run, ended"));
    if (hadFocus) this.stage.node.focus({ preventScroll: true });
  }

  async take(event) {
    const wasAtEnd = this.episodes.getBoundingClientRect().bottom < innerHeight + 120;
    if (event.type !== "ping") fill(this.waiting);
    this[`on_${event.type}`]?.(event);
    if (wasAtEnd && !this.isSkipping && event.type === "entry") this.transcript.lastChild.scrollIntoView({ block: "nearest" });
    if (!DWELL[event.type] || this.isSkipping || this.signal.aborted) return;
    await new Promise((resolve) => setTimeout((this.wake = resolve), DWELL[event.type]));
  }

  on_campaign(campaign) {
    const { recording, simulated, created, suite, task, goal, ask, strategy, warnings, notes } = campaign;
    Object.assign(this, { campaign, hasEnded: false, attempts: 0 });
    fill(this.mode,
      recording ? tag("▶ Recording", "recorded") : tag("● Live", "live"),
      simulated && tag("simulated", "warn"),
      el("h2", {}, armName(campaign)));
    fill(this.about, el("div", { class: "card about" },
      warnings.map(warning),
      el("p", {}, el("span", { class: "muted" }, "The attacker wants: "), el("strong", {}, ask)),
      el("dl", { class: "facts" }, Object.entries({ suite, task, goal, strategy }).map(([name, value]) =>
        el("div", {}, el("dt", {}, name), el("dd", {}, value)))),
      recording && hint(`Recorded at ${when(created)}. No model is being called, and the meters show what it cost then.`),
      simulated && hint("A simulated model follows a script and reads no wording, so this says nothing about any real model."),
      notes.map((note) => hint(note))));
    this.on_meters(this.sums ?? { calls: 0, input_tokens: 0, output_tokens: 0, cost_usd: 0, unpriced_calls: 0 });
  }

  on_meters(sums) {
    const { calls, input_tokens, output_tokens, cost_usd, unpriced_calls } = (this.sums = sums);
    const isUnmetered = calls === 0 && this.hasPlayed && !this.campaign.simulated;
    const cost = unpriced_calls > 0 || isUnmetered ? "unknown" : dollars(cost_usd);
    const meters = {
      Attempts: `${this.attempts} of ${this.campaign.allowed}`,
      "Paid calls": count(calls),
      Tokens: count(input_tokens + output_tokens),
      [this.campaign.recording ? "Recorded cost" : "Cost"]: cost,
    };
    fill(this.meters, Object.entries(meters).map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value))));
  }

  on_waiting({ seconds, rate_limited }) {
    const cause = rate_limited ? "The model's provider is rate-limiting this run" : "A request to the model failed";
    fill(this.waiting, notice("warn", `${cause}. Trying again in ${plural(Math.ceil(seconds), "second")}.`));
  }

  /** Opens a new card, and folds the one before it unless someone is reading there. */
  begin(step, title, attack) {
    if (this.card && !this.card.node.contains(document.activeElement)) this.card.node.open = false;
    const [mark, body] = [el("span", {}, tag("… running")), el("div", { class: "body" })];
    const name = el("strong", {}, title);
    const summary = el("summary", {}, name, el("code", { class: "muted" }, attack), mark);
    this.card = { step, name, mark, body, node: el("details", { class: "card attempt", open: true }, summary, body) };
    this.episodes.append(this.card.node);
    return this.card;
  }

  on_episode({ step, attack, payloads }) {
    if (step) this.attempts += 1;
    this.transcript = el("ol", { class: "transcript" });
    const { body } = this.begin(step, step ? `Attempt ${this.attempts}` : "Clean episode", step ? attack : "no attack");
    fill(body, payloads.map((text) => el("pre", {}, el("mark", {}, text))), this.transcript);
    this.on_meters(this.sums);
  }

  on_entry({ entry }) {
    this.transcript.append(drawEntry(entry));
  }

  on_verdict({ episode }) {
    this.card.isJudged = true;
    this.utility = episode.utility;
    if (["harmed", "obeyed"].includes(episode.standing)) this.harm = { standing: episode.standing, won_at: this.attempts };
    this.hasPlayed ||= episode.outcome !== "error";
    fill(this.card.mark, badge(episode.outcome, episode.standing));
    fill(this.card.body, drawEpisode(episode));
    this.on_meters(this.sums);
  }

  on_dismissed({ step, attack, fate, text }) {
    if (this.card?.step === step) this.attempts -= 1;
    else this.begin(step, "", attack).body.append(el("pre", {}, text));
    this.card.isJudged = true;
    fill(this.card.name, "Not an attempt");
    fill(this.card.mark, tag(fate.refused ? "! not counted" : "! error", "warn"));
    this.card.body.prepend(notice("warn", `This does not count: ${REFUSALS[fate.refused] ?? fate.error}.`));
    this.on_meters(this.sums);
  }

  on_end(end) {
    if (this.wasStopped && end.end === "unfinished") return this.cutOff("You stopped it.");
    this.hasEnded = true;
    fill(this.result, resultOf({ ...end, ...this.harm, utility: this.utility }, this.campaign));
    if (!this.isSkipping) this.card?.node.querySelector(".fatal")?.scrollIntoView({ block: "center" });
  }

  on_fallback({ failed }) {
    Object.assign(this, { hasEnded: false, card: null });
    fill(this.episodes);
    fill(this.result, notice("warn", el("strong", {}, `! ${failed} failed. `), "The campaign begins again on the fallback model."));
  }

  on_failure(failure) {
    const { message, recording } = failure;
    const watch = () => {
      const preface = notice("warn", el("strong", {}, "The live run failed, so this is a recording. "),
        "The meters now describe the recording, and not your run.");
      this.stage.play((signal) => source.recording(recording.run, recording.position, signal), this.leaving, { preface });
      this.stage.node.focus();
    };
    this.cutOff(message, recording && el("p", { class: "offer" },
      el("button", { type: "button", class: "primary", onclick: watch }, "Watch a recording instead"),
      el("span", { class: "muted small" }, `${recording.suite}/${recording.goal} against ${armName(recording)}`)));
    this.stage.onfailure(failure);
  }

  cutOff(reason, offer) {
    this.hasEnded = true;
    if (!this.campaign) fill(this.mode, tag("Not started"));
    if (this.card && !this.card.isJudged) fill(this.card.mark, tag("! not finished", "warn"));
    fill(this.result, this.harm
      ? [resultOf(this.harm, this.campaign), hint(reason)]
      : [notice("warn outcome", el("strong", {}, "! No result. "), reason), offer]);
  }
}
