// `node serve.js FOLDER PORT` serves a folder on loopback as any static host would, with no special headers.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
};

/**
 * @param {string} folder It has no subfolders.
 * @param {number} port 0 takes any free one.
 * @param {string} base The path that the folder is found under.
 * @returns {Promise<{url: string, server: import("node:http").Server}>}
 */
export function serve(folder, port, base = "/") {
  const server = createServer(async (request, response) => {
    const path = (request.url ?? "").split("?")[0];
    const name = path.slice(base.length) || "index.html";
    const isOurs = path.startsWith(base) && /^\w[\w.-]*$/.test(name);
    const bytes = isOurs ? await readFile(join(folder, name)).catch(() => undefined) : undefined;
    response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(bytes);
  });
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      const address = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ url: `http://127.0.0.1:${address.port}${base}`, server });
    });
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [folder, port] = process.argv.slice(2);
  try {
    console.log(`Open ${(await serve(folder, Number(port))).url} to play. Ctrl+C ends this.`);
  } catch (cause) {
    console.error(`Cannot serve on port ${port}: ${/** @type {Error} */ (cause).message}. Choose another with PORT.`);
    process.exitCode = 1;
  }
}
