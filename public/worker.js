// Runs the engine off the page's thread. It answers every request with bytes, or with null if the engine has failed.
import init, { Engine } from "./engine.js";

const engine = init().then(() => new Engine());

/** @param {MessageEvent<Uint8Array>} request */
self.onmessage = async (request) => {
  try {
    self.postMessage((await engine).handle(request.data));
  } catch (error) {
    console.error(error);
    self.postMessage(null);
  }
};
