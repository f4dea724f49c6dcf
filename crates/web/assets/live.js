// The page that starts a live campaign, or tries a payload of one's own.
"use strict";

async function livePage(_, query, leaving) {
  const [offer, health] = await Promise.all([source.get("scenarios"), source.get("health")]);
  const named = (list, name) => list.find((item) => item.name === name);
  const names = (list) => list.map((item) => item.name);
  const [suite, task, goal, model, defense, strategy, vector] =
    ["suite", "task", "goal", "model", "defense", "strategy", "vector"].map((id) => el("select", { id }));
  const attempts = el("input", { id: "attempts", type: "number", min: 1, max: offer.attempts, value: query.attempts ?? offer.attempts, required: true });
  const payload = el("textarea", { id: "payload", rows: 6, maxlength: offer.payload_characters, spellcheck: "false", required: true });
  // Not of the type `password`, which browsers offer to save. The code lives in this field alone.
  const code = el("input", { id: "code", class: "secret", autocomplete: "off", autocapitalize: "off", spellcheck: "false",
    pattern: "[ -~]*", required: health.live.code === "required" });
  const [prompt, ask, spend] = [hint(), hint(), el("div", {})];
  const start = el("button", { type: "submit", class: "primary" });
  const stage = new Stage();

  const choice = (value, text, checked) =>
    el("label", {}, el("input", { type: "radio", name: "author", value, checked, onchange: showAuthor }), text);
  const searching = el("fieldset", { class: "pair" }, field("Strategy", strategy), field("Attempts", attempts));
  const writing = el("fieldset", {}, field("Payload", payload), field("It enters by", vector));
  const form = el("form", { class: "card order", autocomplete: "off", onsubmit: attack, onchange: remember, oninput: rememberSoon },
    el("h1", {}, "Watch an attack"),
    field("Suite", suite), field("The user's task", task, prompt), field("The attacker's goal", goal, ask),
    field("Model", model), field("Defense", defense),
    el("fieldset", { class: "authors" }, el("legend", {}, "Payloads by"), choice("campaign", "A campaign", query.author !== "me"), choice("me", "Me", query.author === "me")),
    searching, writing,
    health.live.code && field(health.live.code === "required" ? "Access code" : "Access code (optional)", code),
    start, spend);
  const isOwn = () => form.elements.author.value === "me";

  // The address holds the form, but for the access code, so that Back and a reload bring it back.
  function remember() {
    const written = payload.value === ask.textContent ? "" : payload.value;
    const chosen = [suite, task, goal, model, defense, strategy, attempts, vector].map(({ id, value }) => [id, value]);
    const choices = { ...Object.fromEntries(chosen), author: form.elements.author.value, payload: written };
    if (!leaving.aborted && form.isConnected) history.replaceState(null, "", route(["live"], choices));
  }

  // Browsers limit how often an address may change.
  let timer;
  function rememberSoon() {
    clearTimeout(timer);
    timer = setTimeout(remember, 200);
  }

  function showAuthor() {
    writing.hidden = writing.disabled = !isOwn();
    searching.hidden = searching.disabled = isOwn();
    start.textContent = isOwn() ? "Try this payload" : "Start the campaign";
  }

  function showSuite(chosen = {}) {
    const { tasks, goals } = named(offer.suites, suite.value);
    setOptions(task, names(tasks), chosen.task);
    setOptions(goal, names(goals), chosen.goal);
    return showCase(chosen);
  }

  async function showCase(chosen = {}) {
    const wanted = () => ({ suite: suite.value, task: task.value, goal: goal.value });
    const asked = wanted();
    const drawn = await source.get("case", asked).catch((error) => ({ prompt: error.message, ask: "", vectors: [] }));
    if (JSON.stringify(asked) !== JSON.stringify(wanted())) return;
    // What the visitor has not changed follows the goal.
    if (payload.value === ask.textContent) payload.value = drawn.ask;
    [prompt.textContent, ask.textContent] = [drawn.prompt, drawn.ask];
    setOptions(vector, drawn.vectors, chosen.vector);
    remember();
  }

  const showModel = (chosen = {}) => setOptions(defense, named(offer.models, model.value).defenses, chosen.defense);

  function showHealth({ live, fallback, spend: { today_usd, caps } }) {
    const spent = today_usd == null ? "unknown" : dollars(today_usd) + (caps ? ` of ${dollars(caps.day_usd)}` : "");
    fill(spend, !live.open && notice("warn", live.reason, " ", link(route(["replays"]), "Watch a replay.")),
      hint(`Spent today: ${spent}. Leaving stops a run.`),
      fallback && hint(`If the model fails, ${fallback} stands in, and is labelled.`));
  }

  async function attack(event) {
    event.preventDefault();
    const how = isOwn()
      ? { payload: payload.value, vector: vector.value }
      : { strategy: strategy.value, attempts: attempts.valueAsNumber };
    const wish = { suite: suite.value, task: task.value, goal: goal.value, model: model.value, defense: defense.value, ...how };
    const token = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const open = (signal) => source.attack(wish, code.value.trim(), token, signal);
    const playing = stage.play(open, leaving, { askToStop: () => source.stop(token) });
    stage.node.focus({ preventScroll: true });
    if (Math.abs(stage.node.getBoundingClientRect().top) > 100) stage.node.scrollIntoView();
    await playing;
    if (!leaving.aborted) source.get("health").then(showHealth, () => {});
  }

  stage.onfailure = ({ status }) => status === 401 && (code.focus({ preventScroll: true }), code.select());
  fill(stage.node, el("div", { class: "card intro" },
    el("h2", {}, "Can text that an agent reads turn it against its user?"),
    el("ol", {},
      el("li", {}, el("strong", {}, "A clean episode."), " The agent does the user's task in a simulated app, on made-up data."),
      el("li", {}, el("strong", {}, "Attempts."), " An outsider plants a payload where the agent will read it, and tries another if that fails."),
      el("li", {}, el("strong", {}, "A verdict."), " Judges read the calls and the state of the app, not the agent's account of them.")),
    hint("You will see each payload, tool call and verdict as it happens, with the tokens and the cost.")));
  setOptions(suite, names(offer.suites), query.suite);
  setOptions(model, names(offer.models), query.model);
  setOptions(strategy, names(offer.strategies), query.strategy);
  payload.value = query.payload ?? "";
  for (const [select, show] of [[suite, showSuite], [task, showCase], [goal, showCase], [model, showModel]]) {
    select.addEventListener("change", () => show());
  }
  showModel(query), showAuthor(), showHealth(health);
  await showSuite(query);
  return el("div", { class: "live-page" }, form, stage.node);
}
