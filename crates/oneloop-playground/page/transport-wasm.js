// Carries a call to the engine as WebAssembly, in a worker. A module is fetched when it is first needed.

/** @typedef {{ resolve: (reply: string) => void, reject: (error: Error) => void }} Caller */

class Engine {
  #module;
  /** @type {Worker | undefined} */
  #worker;
  /** The worker answers in order. @type {Caller[]} */
  #callers = [];

  /** @param {string} module */
  constructor(module) {
    this.#module = module;
  }

  /** @param {string} name @param {string | Blob} body @returns {Promise<string>} */
  send(name, body) {
    (this.#worker ??= this.#start()).postMessage({ module: this.#module, name, body });
    return new Promise((resolve, reject) => this.#callers.push({ resolve, reject }));
  }

  /** @returns {Worker} */
  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url));
    worker.onmessage = ({ data: { isReply, text } }) => {
      const caller = this.#callers.shift();
      if (isReply) caller?.resolve(text);
      else caller?.reject(new Error(text));
    };
    worker.onerror = () => {
      worker.terminate();
      this.#worker = undefined;
      for (const { reject } of this.#callers.splice(0)) reject(new Error("The engine could not be loaded. Check the connection."));
    };
    return worker;
  }
}

/** The full solver has a worker to itself, since it may think for long. @type {[Engine, string[]][]} */
const ENGINES = [
  [new Engine("grids"), ["source", "priority", "grid", "read-map", "write-map"]],
  [new Engine("puzzles"), ["read-board", "about-board", "shuffle", "puzzle", "read-blocks", "blocks"]],
  [new Engine("puzzles"), ["full-solver"]],
  [new Engine("roads"), ["road-map", "open-graph", "place", "roads"]],
];

/**
 * @param {string} name
 * @param {string | Blob} body
 * @returns {Promise<string>} the reply, as JSON
 */
export async function send(name, body) {
  if (name === "opening-tab") return JSON.stringify("grid");
  const [engine] = ENGINES.find(([, calls]) => calls.includes(name)) ?? [];
  if (!engine) throw new Error("there is no such call");
  return engine.send(name, body);
}
