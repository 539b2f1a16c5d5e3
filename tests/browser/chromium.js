// How both test runners start the browser. Run by itself, it prints wasm-bindgen-test's webdriver.json.
import { fileURLToPath } from "node:url";

export const binary = process.env.CHROME;
export const args = [
  "--disable-background-networking",
  "--disable-quic",
  "--disable-component-update",
  "--disable-sync",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  console.log(JSON.stringify({ "goog:chromeOptions": { binary, args } }));
}
