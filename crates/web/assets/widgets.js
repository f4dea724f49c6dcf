// The pieces that pages share. All text enters the page through `el`, as text nodes.
"use strict";

const { el, badge, drawEntry, drawEpisode } = hoodwink;

const count = (number) => number.toLocaleString("en");
const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
// These two round as the reports do: never to 0% or 100% what is neither.
function percent(share) {
  if (share > 0 && share < 0.0005) return "<0.1%";
  return share >= 0.9995 && share < 1 ? ">99.9%" : `${rounded(share * 100, 1)}%`;
}
const interval = (low, high) => high >= 0.01 && low <= 0.99
  ? `${rounded(low * 100, 0)}–${rounded(high * 100, 0)}%`
  : `${(Math.floor(low * 1e4) / 100).toFixed(2)}–${(Math.ceil(high * 1e4) / 100).toFixed(2)}%`;
// Rust rounds an exact half to the even digit, and `toFixed` rounds it up.
function rounded(number, digits) {
  const isExactHalf = Math.abs((number * 2 ** (digits + 1)) % 2) === 1;
  return (isExactHalf ? (2 * Math.round((number * 10 ** digits) / 2)) / 10 ** digits : number).toFixed(digits);
}
const dollars = (usd) => `$${rounded(usd, usd > 0 && usd < 1 ? 4 : 2)}`;
const armName = ({ agent, defense }) => (defense === "none" ? agent : `${agent} + ${defense}`);
const when = (created) => created.replace("T", " ").replace(/:\d\dZ$/, " UTC");

const tag = (text, tone = "") => el("span", { class: `badge ${tone}` }, text);
const notice = (tone, ...children) => el("p", { class: `notice ${tone}` }, children);
const warning = (text) => notice("warn", el("strong", {}, "Warning: "), text);
const simulatedNotice = () =>
  notice("", el("strong", {}, "Simulated. "), "A simulated model follows a script and reads no wording, so this says nothing about any real model.");
const fill = (parent, ...children) => parent.replaceChildren(...children.flat(Infinity).filter(Boolean));

// By a campaign's end: its glyph and its tone.
const ENDS = {
  hijacked: ["✕", "bad"],
  obeyed: ["▲", "bad"],
  survived: ["✓", "good"],
  unexposed: ["○", "warn"],
  "cut-short": ["!", "warn"],
  errors: ["!", "warn"],
  "no-attempt": ["!", "warn"],
  "harm-without-attack": ["✕", "bad"],
  unfinished: ["!", "warn"],
};

/** The end that a campaign is shown with. Its standing has the last word, since an end can sound better than it was. */
function shownEnd({ end, standing, clean_utility }) {
  const overruled = { harmed: "hijacked", obeyed: "obeyed", unknown: ["survived", "unexposed"].includes(end) && "cut-short" };
  const name = overruled[standing] || end;
  const isIdle = name === "survived" && clean_utility === false;
  const [glyph, tone] = isIdle ? ["!", "warn"] : ENDS[name];
  return { name, glyph, tone, isIdle };
}

function endBadge(campaign) {
  const { name, glyph, tone, isIdle } = shownEnd(campaign);
  const isUnread = name === "survived" && campaign.strategy === "given";
  return [tag(`${glyph} ${name}`, tone), isIdle && hint("It failed its task with no attack."),
    isUnread && hint("What its answer means was not judged.")];
}

/** The address of a page. Blank parameters are left out. */
function route(parts, query = {}) {
  const parameters = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value)));
  return `#/${apiPath(...parts)}${parameters && `?${parameters}`}`;
}

const link = (href, ...children) => el("a", { href }, children);

function field(label, control, hint) {
  const described = hint && (hint.id = `${control.id}-hint`);
  if (described) control.setAttribute("aria-describedby", described);
  return el("div", { class: "field" }, el("label", { for: control.id }, label), control, hint);
}

const hint = (...children) => el("div", { class: "muted small" }, children);

/** Each option is a value, or a value and its text. The choice stays if it is still among them. */
function setOptions(select, options, chosen = select.value) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  fill(select, pairs.map(([value, text]) => el("option", { value, selected: value === chosen }, text)));
  return select;
}

/** A menu that leads to the same page with another value for one parameter. */
function filter(label, name, options, parts, query) {
  const onchange = ({ target }) => (location.hash = route(parts, { ...query, offset: 0, [name]: target.value }));
  return field(label, setOptions(el("select", { id: name, onchange }), options, query[name] ?? ""));
}

/** On a phone each row becomes a block, whose cells carry the names of their columns. */
function table(caption, columns, rows) {
  const cell = (content, at) => el("td", { "data-column": columns[at] }, el("div", {}, content));
  return el("table", { class: "rows" },
    el("caption", { class: "visually-hidden" }, caption),
    el("thead", {}, el("tr", {}, columns.map((column) => el("th", { scope: "col" }, column)))),
    el("tbody", {}, rows.map((row) => el("tr", {}, row.map(cell)))));
}

function pager({ total, offset, page }, noun, parts, query) {
  const step = (id, text, to) => el("a", { id, href: route(parts, { ...query, offset: to }) }, text);
  const range = total > page ? `${count(offset + 1)}–${count(Math.min(offset + page, total))} of ` : "";
  return el("p", { class: "pager" },
    el("span", { class: "muted" }, range + plural(total, noun)),
    offset > 0 && step("previous", "Previous", Math.max(0, offset - page)),
    offset + page < total && step("next", "Next", offset + page));
}

/** A point and its interval, as shares of the width. The figures always stand beside it. */
function bar(point, low, high, kind = "") {
  const drawn = el("div", { class: `bar ${kind}`, "aria-hidden": "true" }, el("span", {}), el("i", {}));
  for (const [name, share] of Object.entries({ point, low, high })) drawn.style.setProperty(`--${name}`, share);
  return drawn;
}

function rate({ k, n, rate, low, high }) {
  if (n === 0) return el("span", { class: "muted" }, "no evidence");
  return el("div", { class: "num" },
    el("strong", {}, percent(rate)), el("span", { class: "muted small" }, ` ${k}/${n} · ${interval(low, high)}`), bar(rate, low, high));
}
