// Settings, saved games and drafts, in IndexedDB. A write that fails changes nothing that is there.

const FILES = "files";

function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open("scodit", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(FILES);
  return outcome(request);
}

let database;

async function change(act) {
  const transaction = (await database).transaction(FILES, "readwrite");
  act(transaction.objectStore(FILES));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** A recording may be tens of megabytes, so it is read only when it is wanted. */
export const isBulky = (path) => path.endsWith(".scodit");

/** Each path with its file, but with no bytes if it is bulky. If they cannot be read, nothing is written after. */
export async function everything() {
  const read = connect().then(async (opened) => {
    const store = opened.transaction(FILES).objectStore(FILES);
    const entry = async (path) => [path, isBulky(path) ? { time: 0 } : await outcome(store.get(path))];
    return { opened, all: await Promise.all((await outcome(store.getAllKeys())).map(entry)) };
  });
  database = read.then(({ opened }) => opened);
  database.catch(() => {});
  return (await read).all;
}

export const recall = async (path) => outcome((await database).transaction(FILES).objectStore(FILES).get(path));
export const keep = (path, file) => change((store) => store.put(file, path));
export const forget = (path) => change((store) => store.delete(path));
