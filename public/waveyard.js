// Starts the front end, and gives it the two things that it loads later: engine workers and the editor.
import init, { start } from "./app.js";

await init();
start({
  startWorker: () => new Worker(new URL("worker.js", import.meta.url), { type: "module" }),

  /**
   * @param {Element} parent
   * @param {string} label
   * @param {(source: string) => void} onChange
   */
  async openEditor(parent, label, onChange) {
    const { Editor } = await import("./editor.js");
    return new Editor(parent, label, onChange);
  },
});
