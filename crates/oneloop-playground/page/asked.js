// A call whose reply is had only while its request is still the scene's.

import { call, latest } from "./api.js";
import { messageOf } from "./dom.js";

/** @template R */
export class Asked {
  /** @type {{ question: string, reply?: R, failure?: string } | undefined} */
  #last;
  #request;
  /** Calls the engine, unless the reply is here. After a failure it tries again. */
  ask;

  /**
   * @param {string} name of the call
   * @param {() => object} request as the scene now has it
   * @param {() => void} onReply
   */
  constructor(name, request, onReply) {
    this.#request = request;
    this.ask = latest(async () => {
      if (this.reply !== undefined) return;
      const question = JSON.stringify(request());
      this.#last = undefined;
      try {
        this.#last = { question, reply: await call(name, request()) };
      } catch (error) {
        this.#last = { question, failure: messageOf(error) };
      }
      onReply();
    });
  }

  get #current() {
    return this.#last?.question === JSON.stringify(this.#request()) ? this.#last : undefined;
  }

  /** @returns {R | undefined} */
  get reply() {
    return this.#current?.reply;
  }

  /** @returns {string | undefined} */
  get failure() {
    return this.#current?.failure;
  }
}
