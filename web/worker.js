// Runs one errand: a game, some futures, a chronicle or a film.

import { initSync, serve } from "./scodit.js";

globalThis.host = {
  cores: () => 1,
  post: (reply) => postMessage({ bytes: reply.slice() }),
  write: (path, file) => postMessage({ path, bytes: file.slice() }),
  fail: (cause) => console.error(cause),
};

onmessage = ({ data: { module, name, bytes } }) => {
  initSync({ module });
  serve(name, bytes);
  postMessage({ bytes: new Uint8Array() });
};
