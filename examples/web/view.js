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
  return `${name}: ${["users", "items", "ratings"].map(count).join(", ")}`;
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
    ? "Pick an item to see how its rating is predicted."
    : "There is nothing left to recommend.";
  $("#list").replaceChildren(
    ...items.map((item) =>
      choice(
        item.id,
        onPick(item),
        element("strong", {}, item.name),
        element("span", { className: "note" }, reason(item)),
      ),
    ),
  );
}

function reason({ because, is_fallback }) {
  if (because !== null) return `Because they liked ${because}`;
  return is_fallback ? "Popular with others" : "";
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

export function drawParts(item, parts) {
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
