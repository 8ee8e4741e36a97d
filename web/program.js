// Fetches and compiles one of the page's two programs.

import { Decompress } from "./fzstd.js";

/** It is kept compressed, since a plain web host may not compress it, and with Zstandard, since gzip leaves a third more. */
export async function fetchProgram(path, showShare = () => {}) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`the site answers ${response.status}`);
  const length = Number(response.headers.get("content-length"));
  let received = 0;
  let decoder;
  const unpacking = new TransformStream({
    start(stream) {
      decoder = new Decompress((unpacked) => stream.enqueue(unpacked));
    },
    transform(chunk) {
      received += chunk.length;
      if (length) showShare(received / length);
      decoder.push(chunk);
    },
    flush() {
      decoder.push(new Uint8Array(), true);
    },
  });
  const body = response.body.pipeThrough(unpacking);
  return WebAssembly.compileStreaming(new Response(body, { headers: { "content-type": "application/wasm" } }));
}
