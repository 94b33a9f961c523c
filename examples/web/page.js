// Decides which model and which user are shown.
import { readAddress, writeAddress } from "./address.js";
import { Model, trimmed } from "./model.js";
import { run } from "./tasks.js";
import { $, MOST, drawList, drawNobody, drawParts, drawUsers, hideParts, mark, summary } from "./view.js";

const SERVED = "model.duckdb";

/** `file` and `user` are as in the address. */
const shown = { model: null, file: null, user: null };

/** A handler for something drawn from what is shown now. By its turn, that may have been replaced. */
function whileShown(keys, task) {
  const drawnFrom = { ...shown };
  return () => run(() => keys.every((key) => shown[key] === drawnFrom[key]) && task());
}

async function readServed() {
  // Not from the cache, so that a reload sees a rebuilt file.
  const response = await fetch(SERVED, { cache: "no-store" });
  if (response.status === 404) return null;
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.arrayBuffer();
}

/** Makes a file the shown model. If there is no such file or it is bad, the page stays as it was. */
async function open(file, read) {
  const name = file ?? SERVED;
  let status = $("#status").textContent;
  $("#status").textContent = `Opening ${name}…`;
  try {
    const bytes = await read().catch((cause) => {
      throw new Error(`Could not read ${name}. Try again, or open another copy. ${cause.message}`, { cause });
    });
    if (bytes === null) return;
    const model = await Model.open(name, bytes);
    await shown.model?.close();
    Object.assign(shown, { model, file });
    status = summary(name, model.info);
    showNobody("");
    $("#search").value = "";
    await showMatches();
    $("main").hidden = false;
  } finally {
    $("#status").textContent = status;
  }
}

async function openChosen(file) {
  // In a file of another name, the same id may be somebody else.
  const address = readAddress();
  const user = file.name === address.file || (address.file === null && !shown.model) ? address.user : null;
  await open(file.name, () => file.arrayBuffer());
  await goToUser(user);
}

async function followAddress({ file, user }) {
  const isOpen = () => shown.model !== null && shown.file === file;
  showNobody("");
  if (file === null && !isOpen()) await open(null, readServed);
  if (isOpen()) await showUser(user);
  else if (shown.model) showNobody("Another model", `This address is for ${file ?? SERVED}. Open that file.`);
  else if (file !== null) $("#status").textContent = `This address is for ${file}. Open that file.`;
}

async function showMatches() {
  const users = await shown.model.usersStartingWith($("#search").value, MOST.users + 1);
  drawUsers(users, (user) => whileShown(["model"], () => goToUser(user)));
  mark("#users", shown.user);
}

function showNobody(heading, note) {
  shown.user = null;
  drawNobody(heading, note);
}

async function goToUser(text) {
  const user = text === null ? null : ((await shown.model.findUser(text)) ?? (trimmed(text) || null));
  writeAddress({ file: shown.file, user });
  await showUser(user);
}

async function showUser(text) {
  // First, so that no failure leaves the last user's list in place of this one's.
  showNobody("");
  if (!text) return showNobody("Pick a user", "Choose one of the ids, or type an id and press Enter.");
  const user = await shown.model.findUser(text);
  if (user === undefined) return showNobody(`No user ${text}`, "Type the whole id, as it is in the ratings.");
  const items = await shown.model.list(user, MOST.items);
  shown.user = user;
  drawList(user, items, (item) =>
    whileShown(["model", "user"], async () => {
      await showParts(item);
      // On a narrow screen the explanation is below the list.
      $("#why").scrollIntoView({ block: "nearest" });
    }),
  );
  if (items.length) await showParts(items[0]);
}

async function showParts(item) {
  hideParts();
  const { model, user } = shown;
  drawParts(item, await model.why(user, item.id), await model.explain(user, item.id));
}

$("#search").oninput = () => run(showMatches);
$("#find").onsubmit = (event) => {
  event.preventDefault();
  // Read now, since the visitor may type on before its turn.
  const text = $("#search").value;
  whileShown(["model"], () => goToUser(text))();
};
$("#file").onchange = ({ target }) => {
  const [file] = target.files;
  // Cleared, so that choosing the same file after a rebuild opens it again.
  target.value = "";
  if (file) run(() => openChosen(file));
};
onhashchange = () => run(() => followAddress(readAddress()));

$("#file").disabled = false;
$("#status").textContent = `Open a model, or put one named ${SERVED} beside this page.`;
run(() => followAddress(readAddress()));
