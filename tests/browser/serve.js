// Serves the built site from a sub-folder, as a static host might, so that an absolute URL would fail.
import { createServer } from "node:http";
import sirv from "sirv";

const files = sirv("dist", { dev: true });
createServer((request, response) => {
  if (!request.url.startsWith("/some/folder/")) return response.writeHead(404).end();
  request.url = request.url.slice("/some/folder".length);
  files(request, response);
}).listen(Number(process.argv[2]), "127.0.0.1");
