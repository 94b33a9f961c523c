// Tasks take turns, so a slow answer never overwrites a later one.
import { $ } from "./view.js";

let queue = Promise.resolve();
let waiting = 0;

export function run(task) {
  // Cleared now: at its turn, the task would wipe a message that nobody has had time to read.
  $("#error").textContent = "";
  waiting += 1;
  document.body.setAttribute("aria-busy", true);
  queue = queue
    .then(task)
    .catch((error) => ($("#error").textContent = error.message))
    .finally(() => document.body.setAttribute("aria-busy", --waiting > 0));
}
