// Downloads the game's WebAssembly module.

import { showProgress } from "./view.js";

/** The module is stored gzipped, because not every static host compresses it. */
export async function fetchModule() {
  const { module = "", moduleBytes = "" } = document.body.dataset;
  const response = await fetch(module);
  if (!response.ok || !response.body) throw new Error(`cannot load ${module}: status ${response.status}`);
  let received = 0;
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, output) {
      received += chunk.length;
      showProgress(received / Number(moduleBytes));
      output.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
}
