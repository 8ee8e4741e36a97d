// Fetches the program and what the address names, and opens the window.

import init, { needs, start, wake } from "./scodit.js";
import { drop, fetchBeside, fetchFile, files, host, notices, program } from "./host.js";
import { fetchProgram } from "./program.js";
import { everything } from "./store.js";

globalThis.host = host;

/** A recording or a scenario beside the page, and a scenario's pictures. */
async function fetchNamed() {
  for (const [name, value] of new URLSearchParams(`${location.search}&${location.hash.slice(1)}`)) {
    const path = value.trim();
    if (!/^(scenario|recording)$/i.test(name) || !path.includes(".")) continue;
    try {
      await fetchBeside(path);
      const text = /\.ron$/i.test(path) ? new TextDecoder().decode(files.get(path).bytes) : "";
      const pictures = [...text.matchAll(/picture:\s*"([^"]+)"/g)].slice(0, 2);
      await Promise.allSettled(pictures.map(([, picture]) => fetchBeside(path.replace(/[^/]*$/, () => picture))));
    } catch (error) {
      notices.push(`${path} cannot be fetched: ${error.message}.`);
    }
  }
}

/** The window would swallow every key. It gets those that it uses, and the browser keeps the rest. */
function shareTheKeys() {
  const isTheBrowsers = ({ key, ctrlKey, metaKey, altKey }) =>
    /^F([2-9]|1\d)$/.test(key) ||
    (altKey && !ctrlKey && key.startsWith("Arrow")) ||
    ((ctrlKey || metaKey) && !altKey && !/^([afosyz]|Arrow.*|Backspace|Delete|Home|End|Shift|Control|Meta)$/i.test(key));
  addEventListener("keydown", (event) => isTheBrowsers(event) && event.stopImmediatePropagation(), { capture: true });
  for (const news of ["paste", "cut", "copy"]) addEventListener(news, () => setTimeout(wake));
}

/** A browser holds back any sound that begins before the first touch, until it is asked again. */
function resumeSoundAtATouch() {
  const [resume, contexts] = [AudioContext.prototype.resume, new Set()];
  AudioContext.prototype.resume = function () {
    contexts.add(this);
    return resume.call(this);
  };
  const again = () => contexts.forEach((context) => context.state === "suspended" && resume.call(context));
  for (const touch of ["pointerup", "touchend", "keydown"]) addEventListener(touch, again, { capture: true });
}

async function open() {
  document.getElementById("reload").onclick = () => location.reload();
  // A link that differs only after its # does not load the page afresh.
  addEventListener("hashchange", () => location.reload());
  if (!document.createElement("canvas").getContext("webgl2")) {
    return host.fail("This browser has no WebGL2, which scodit draws with. Try a recent Firefox, Chrome, Edge or Safari, with graphics acceleration on.");
  }
  const kept = everything().then((all) => all.forEach(([path, file]) => files.set(path, file)), () => {});
  const showShare = (share) => (document.getElementById("progress").value = share);
  [program.module] = await Promise.all([fetchProgram("scodit.wasm.bin", showShare), fetchNamed(), kept]);
  await init({ module_or_path: program.module });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    drop(event.dataTransfer.files);
  });
  // The window's title is given to the canvas, once there is a game, a war or a draft to show.
  const canvas = document.getElementById("window");
  new MutationObserver(() => {
    document.title = canvas.getAttribute("alt");
    host.uncover();
  }).observe(canvas, { attributeFilter: ["alt"] });
  canvas.addEventListener("webglcontextlost", () => host.fail("The browser has taken away its graphics. Your game is saved."));
  // The window hears of a new size only after the canvas has it.
  new ResizeObserver(() => requestAnimationFrame(wake)).observe(canvas);
  shareTheKeys();
  resumeSoundAtATouch();
  const memory = typeof history.state === "string" ? history.state : "";
  const address = location.search + location.hash;
  await Promise.allSettled(needs(address, memory).map(fetchFile));
  start(address, memory);
}

open().catch((error) => host.fail(`It could not be started: ${error.message}`));
