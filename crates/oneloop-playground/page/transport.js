// Carries a call to the engine in `oneloop playground`. The static site has transport-wasm.js in its place.

/**
 * @param {string} name
 * @param {string | Blob} body
 * @returns {Promise<string>} the reply, as JSON
 */
export async function send(name, body) {
  const headers = { "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json" };
  const response = await fetch(`api/${name}`, { method: "POST", headers, body }).catch(() => {
    throw new Error("The playground's server has stopped. Run `oneloop playground` again.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}
