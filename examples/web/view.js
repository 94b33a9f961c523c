// Draws answers into the page.

export const MOST = { users: 20, items: 10, parts: 10 };

export const $ = (selector) => document.querySelector(selector);

/** Strings become text nodes, so nothing from the file is ever read as HTML. */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function choice(id, onclick, ...label) {
  return element("li", {}, element("button", { type: "button", value: id, onclick }, ...label));
}

export function mark(list, id) {
  for (const button of $(list).querySelectorAll("button")) button.setAttribute("aria-current", button.value === id);
}

export function summary(name, info) {
  const count = (what) => `${Number(info[`n_${what}`]).toLocaleString("en")} ${what}`;
  const counted = ["users", "items", "ratings", "events"].filter((what) => info[`n_${what}`] > 0);
  return `${name}: ${counted.map(count).join(", ")}`;
}

export function drawUsers(users, onPick) {
  $("#users").replaceChildren(...users.slice(0, MOST.users).map((id) => choice(id, onPick(id), id)));
  $("#matches").textContent =
    users.length > MOST.users ? `The first ${MOST.users}. Type to find others.` : `${users.length || "None"} found.`;
}

export function drawNobody(heading, note = "") {
  mark("#users", null);
  $("#list-heading").textContent = heading;
  $("#list-note").textContent = note;
  $("#list").replaceChildren();
  hideParts();
}

export function drawList(user, items, onPick) {
  mark("#users", user);
  $("#list-heading").textContent = `For user ${user}`;
  $("#list-note").textContent = items.length
    ? "Pick an item to see why it is listed."
    : "There is nothing left to recommend.";
  $("#list").replaceChildren(
    ...items.map((item) =>
      choice(
        item.id,
        onPick(item),
        element("strong", {}, item.name),
        element("span", { className: "note" }, caption(item)),
      ),
    ),
  );
}

const VERBS = new Map([
  ["liked", "liked"],
  ["bought", "bought"],
  ["viewed", "looked at"],
]);

function caption({ because, reason, is_fallback }) {
  if (VERBS.has(reason)) return `Because they ${VERBS.get(reason)} ${because}`;
  if (because !== null) return `Goes with ${because}`;
  return is_fallback ? "Popular with others" : "Goes with what they rated";
}

function cause({ reason, name, rating, n_purchases }) {
  const words = new Map([
    ["liked", `They gave ${rating} to ${name}`],
    ["rated", `They gave ${rating} to ${name}`],
    ["bought", `They bought ${name} ${n_purchases === 1 ? "once" : `${n_purchases} times`}`],
    ["viewed", `They looked at ${name}`],
    ["popularity", "Its popularity"],
    ["trend", "Its recent popularity"],
    ["prediction", "Its predicted rating"],
  ]);
  return words.get(reason) ?? reason;
}

function source({ source_kind, source_id, name }) {
  const words = new Map([
    ["baseline", "Baseline for this user and item"],
    ["item", `Their rating of ${name}`],
    ["user", `Rating by user ${source_id}`],
    ["bias", "The blend's correction"],
    ["factors", "The rest of their taste, such as what they chose to rate"],
    ["clip", "Kept on the rating scale"],
  ]);
  return words.get(source_kind) ?? source_kind;
}

export function hideParts() {
  mark("#list", null);
  $("#why").hidden = true;
}

const sum = (parts) => parts.reduce((total, part) => total + part.contribution, 0);

function drawTable(body, parts, label) {
  const rows = parts.slice(0, MOST.parts).map((part) => [label(part), part.contribution]);
  const rest = parts.slice(MOST.parts);
  if (rest.length) rows.push([`${rest.length} more`, sum(rest)]);
  $(body).replaceChildren(
    ...rows.map(([text, value]) =>
      element(
        "tr",
        {},
        element("th", { scope: "row" }, text),
        element("td", { className: value < 0 ? "down" : "up" }, (value < 0 ? "" : "+") + value.toFixed(3)),
      ),
    ),
  );
}

export function drawParts(item, reasons, ratingParts) {
  mark("#list", item.id);
  $("#why-heading").textContent = item.name;
  $("#score").textContent = sum(reasons).toFixed(3);
  drawTable("#reasons", reasons, cause);
  $("#listing").hidden = !reasons.length;
  $("#prediction").textContent = sum(ratingParts).toFixed(2);
  drawTable("#parts", ratingParts, source);
  $("#rating").hidden = !ratingParts.length;
  $("#why").hidden = false;
}
