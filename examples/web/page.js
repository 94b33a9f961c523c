import { Model } from "./model.js";

const SERVED = "model.duckdb";
const MOST = { users: 20, items: 10, parts: 10 };

const $ = (selector) => document.querySelector(selector);
let model;
let shownUser;

/** Strings become text nodes, so nothing from the file is ever read as HTML. */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// Tasks take turns, so a slow answer never overwrites a later one.
let queue = Promise.resolve();
let waiting = 0;

function run(task) {
  waiting += 1;
  document.body.setAttribute("aria-busy", true);
  queue = queue
    .then(() => {
      $("#error").textContent = "";
      return task();
    })
    .catch((error) => ($("#error").textContent = error.message))
    .finally(() => document.body.setAttribute("aria-busy", --waiting > 0));
}

function choice(id, onPick, ...label) {
  return element("li", {}, element("button", { type: "button", value: id, onclick: () => run(onPick) }, ...label));
}

function mark(list, id) {
  for (const button of $(list).querySelectorAll("button")) button.setAttribute("aria-current", button.value === id);
}

async function open(name, bytes) {
  const opened = await Model.open(bytes).catch((error) => {
    throw new Error(`Could not open ${name} as a duckslope model. ${error.message}`);
  });
  await model?.close();
  model = opened;
  const count = (what) => `${Number(model.info[`n_${what}`]).toLocaleString("en")} ${what}`;
  $("#status").textContent = `${name}: ${["users", "items", "ratings"].map(count).join(", ")}`;
  $("#search").value = "";
  await showFirstMatch();
  $("main").hidden = false;
}

async function showMatches() {
  const found = await model.users($("#search").value, MOST.users + 1);
  $("#users").replaceChildren(...found.slice(0, MOST.users).map((id) => choice(id, () => showList(id), id)));
  mark("#users", shownUser);
  $("#matches").textContent =
    found.length > MOST.users ? `The first ${MOST.users}. Type to find others.` : `${found.length || "None"} found.`;
  return found;
}

async function showFirstMatch() {
  const [user] = await showMatches();
  if (user !== undefined) await showList(user);
}

async function showList(user) {
  const items = await model.list(user, MOST.items);
  shownUser = user;
  mark("#users", user);
  $("#list-heading").textContent = `For user ${user}`;
  $("#list-note").textContent = items.length
    ? "Pick an item to see how its rating is predicted."
    : "There is nothing left to recommend.";
  $("#list").replaceChildren(
    ...items.map((item) =>
      choice(
        item.id,
        // On a narrow screen the explanation is below the list.
        () => showParts(user, item).then(() => $("#why").scrollIntoView({ block: "nearest" })),
        element("strong", {}, item.name),
        element("span", { className: "note" }, reason(item)),
      ),
    ),
  );
  $("#why").hidden = true;
  if (items.length) await showParts(user, items[0]);
}

function reason({ because, is_fallback }) {
  if (because !== null) return `Because they liked ${because}`;
  return is_fallback ? "Popular with others" : "";
}

function source({ source_kind, source_id, name }) {
  const words = {
    baseline: "Baseline for this user and item",
    item: `Their rating of ${name}`,
    user: `Rating by user ${source_id}`,
    bias: "The blend's correction",
    clip: "Kept on the rating scale",
  };
  return words[source_kind] ?? source_kind;
}

async function showParts(user, item) {
  const parts = await model.explain(user, item.id);
  const sum = (some) => some.reduce((total, part) => total + part.contribution, 0);
  const rows = parts.slice(0, MOST.parts).map((part) => [source(part), part.contribution]);
  const rest = parts.slice(MOST.parts);
  if (rest.length) rows.push([`${rest.length} more`, sum(rest)]);
  mark("#list", item.id);
  $("#why-heading").textContent = item.name;
  $("#prediction").textContent = sum(parts).toFixed(2);
  $("#parts").replaceChildren(
    ...rows.map(([label, value]) =>
      element(
        "tr",
        {},
        element("th", { scope: "row" }, label),
        element("td", { className: value < 0 ? "down" : "up" }, (value < 0 ? "" : "+") + value.toFixed(3)),
      ),
    ),
  );
  $("#why").hidden = false;
}

$("#search").oninput = () => run(showMatches);
$("#find").onsubmit = (event) => {
  event.preventDefault();
  run(showFirstMatch);
};
$("#file").onchange = ({ target }) => {
  const [file] = target.files;
  // Cleared, so that choosing the same file after a rebuild opens it again.
  target.value = "";
  if (file) run(async () => open(file.name, await file.arrayBuffer()));
};
$("#file").disabled = false;

run(async () => {
  $("#status").textContent = `Open a model, or put one named ${SERVED} beside this page.`;
  // Not from the cache, so that a reload sees a rebuilt file.
  const response = await fetch(SERVED, { cache: "no-store" });
  if (response.ok) await open(SERVED, await response.arrayBuffer());
});
