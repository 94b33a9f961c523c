// What the page shows, kept after the # of its address. That part is not sent to the server.

/** `file` names a model that the visitor opened, and is null for the served one. `user` is null for nobody. */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  return { file: fields.get("file"), user: fields.get("user") };
}

export function writeAddress({ file, user }) {
  const now = readAddress();
  if (now.file === file && now.user === user) return;
  const fields = Object.entries({ file, user }).filter(([, value]) => value !== null);
  history.pushState(null, "", `#${new URLSearchParams(fields)}`);
}
