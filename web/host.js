// What the program asks of the browser (src/platform/browser/host.rs). "Nothing yet" is always `undefined`.

import { wake } from "./scodit.js";
import { fetchProgram } from "./program.js";
import { forget, isBulky, keep, recall } from "./store.js";

/** Every file that the page holds, by path: `{ bytes, time }`. */
export const files = new Map();
export const program = { module: null };
export const notices = [];
const errands = new Map();
const fetches = new Map();
const drops = [];
let picked;
let importers;
const IMPORTERS = "importers.wasm.bin";
let errandsBegun = 0;
/** Milliseconds before a fetch that failed is tried again. */
const RETRY_AFTER = 3000;

/** Each tab tells the others what it has changed in the store. A path with no file is gone. */
const tabs = new BroadcastChannel("scodit");
tabs.onmessage = ({ data: [path, file] }) => (file ? files.set(path, file) : files.delete(path));

const element = (id) => document.getElementById(id);

export function tell(words) {
  if (!notices.includes(words)) notices.push(words);
  wake();
}

function download(path, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = path.split("/").pop();
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Fetches a file that is kept on the page's own site. */
export async function fetchBeside(path) {
  const address = new URL(path, location.href);
  if (address.origin !== location.origin) throw new Error("it is not on this site");
  const response = await fetch(address, { mode: "same-origin" });
  if (!response.ok) throw new Error(`the site answers ${response.status}`);
  files.set(path, { bytes: new Uint8Array(await response.arrayBuffer()), time: Date.now() });
}

async function fetchKept(path) {
  const file = await recall(path);
  if (!file) throw new Error("it has been deleted");
  files.set(path, file);
}

/** The second program (src/second_program.rs). */
async function fetchImporters() {
  if (importers) return;
  const [bindings, module] = await Promise.all([import("./importers.js"), fetchProgram(IMPORTERS)]);
  await bindings.default({ module_or_path: module });
  importers = bindings;
}

export const fetchFile = (path) => (path === IMPORTERS ? fetchImporters : path.startsWith("/store/") ? fetchKept : fetchBeside)(path);

/** Takes in files of the user's together, so that a scenario finds its pictures. Gives the chief one's path. */
export async function receive(chosen) {
  const all = [...chosen];
  try {
    for (const file of all) {
      files.set(`/opened/${file.name}`, { bytes: new Uint8Array(await file.arrayBuffer()), time: Date.now() });
    }
  } catch (error) {
    tell(`That cannot be read: ${error.message}`);
    return "";
  }
  // If they cannot be had, whatever wants them says so.
  if (all.some((file) => !file.type.startsWith("image/") && !/\.(ron|scodit)$/i.test(file.name))) await fetchImporters().catch(() => {});
  const chief = all.find((file) => !file.type.startsWith("image/")) ?? all[0];
  return chief ? `/opened/${chief.name}` : "";
}

export async function drop(chosen) {
  const path = await receive(chosen);
  if (path) drops.push(path);
  wake();
}

let storeFailed = false;
function refused(error) {
  if (storeFailed) return;
  storeFailed = true;
  tell(`The browser will not keep this game or your settings (${error.name}). What it kept before is safe. To keep the game, save its recording.`);
}

let askedToLast = false;
async function store(path, file) {
  files.set(path, file);
  await keep(path, file);
  const listed = isBulky(path) ? { time: file.time } : file;
  if (files.get(path) === file) files.set(path, listed);
  tabs.postMessage([path, listed]);
  // Or else the browser may clear the store when it is short of room.
  if (!askedToLast) navigator.storage?.persist?.().catch(() => {});
  askedToLast = true;
}

export const host = {
  read: (path) => files.get(path)?.bytes,
  size: (path) => (files.has(path) ? (files.get(path).bytes?.length ?? 0) : undefined),
  age: (path) => Date.now() - files.get(path).time,
  paths: () => [...files.keys()],

  /** Into the store, or else as a download. */
  write(path, view) {
    const file = { bytes: view.slice(), time: Date.now() };
    if (path.startsWith("/store/")) store(path, file).catch(refused);
    else download(path, file.bytes);
  },

  remove(path) {
    files.delete(path);
    // A game that could not be kept must not cost one that was.
    if (!storeFailed) forget(path).then(() => tabs.postMessage([path]), refused);
  },

  /** Sets a fetch going. When it is over, gives what went wrong, or an empty string. */
  fetched(path) {
    if (files.get(path)?.bytes || (path === IMPORTERS && importers)) return "";
    if (!fetches.has(path)) {
      const over = () => (fetches.delete(path), wake());
      fetches.set(path, undefined);
      fetchFile(path).then(over, (error) => {
        fetches.set(path, error.message);
        wake();
        setTimeout(over, RETRY_AFTER);
      });
    }
    return fetches.get(path);
  },

  pick(accept) {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    // An iPad greys out every file whose ending it does not know.
    if (!navigator.maxTouchPoints) input.accept = accept.includes(".ron") ? `${accept},.png,.jpg,.jpeg` : accept;
    picked = undefined;
    input.onchange = input.oncancel = async () => {
      picked = await receive(input.files);
      wake();
    };
    input.click();
  },

  /** A path, or an empty string if the user chose nothing. */
  picked: () => picked,
  dropped: () => drops.shift(),
  notice: () => notices.shift(),
  cores: () => Math.min(navigator.hardwareConcurrency || 2, 8),

  /** Runs an errand in a worker of its own. Its last reply is empty. */
  begin(name, view) {
    const errand = { worker: new Worker(new URL("worker.js", import.meta.url), { type: "module" }), replies: [] };
    errand.worker.onmessage = ({ data }) => {
      if (data.path) return download(data.path, data.bytes);
      errand.replies.push(data.bytes);
      wake();
    };
    errand.worker.onerror = () => errand.worker.onmessage({ data: { bytes: new Uint8Array() } });
    errand.worker.postMessage({ module: program.module, name, bytes: view.slice() });
    errands.set(++errandsBegun, errand);
    return errandsBegun;
  },

  run_importer(name, work) {
    try {
      return importers?.run_importer(name, work);
    } catch (error) {
      console.error(error);
    }
  },

  reply: (id) => errands.get(id).replies.shift(),

  stop(id) {
    errands.get(id).worker.terminate();
    errands.delete(id);
  },

  /** `memory` is given back to the program after a reload, and is no part of a link. */
  address(address, memory) {
    try {
      history.replaceState(memory, "", location.pathname + address);
    } catch {
      // A sandboxed frame has no address to change, and some browsers limit how often it may be.
    }
  },

  async copy(address) {
    const link = location.origin + location.pathname + address;
    try {
      await navigator.clipboard.writeText(link);
      tell("A link to this moment has been copied.");
    } catch {
      prompt("Copy this link:", link);
    }
  },

  /** The cover stays if it tells of a failure. */
  uncover() {
    element("cover").hidden ||= !element("progress").hidden;
  },

  result(json) {
    if (element("result").textContent !== json) element("result").textContent = json;
  },

  /** A page that has an element `labels` is told what the window shows. */
  wants_labels: () => element("labels") !== null,
  labels: (json) => (element("labels").textContent = json),

  /** The first cause is kept, since the rest follow from it. */
  fail(cause) {
    if (element("progress").hidden) return;
    element("words").textContent = `scodit has stopped.\n${cause}`;
    element("way-back").hidden = false;
    element("progress").hidden = true;
    element("cover").hidden = false;
  },
};
