// Settings, recent games and drafts, in IndexedDB. A write that fails changes nothing that is there.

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

/** Each path with its file. If they cannot be read, nothing is written after. */
export async function everything() {
  const read = connect().then(async (opened) => {
    const store = opened.transaction(FILES).objectStore(FILES);
    const [paths, files] = await Promise.all([store.getAllKeys(), store.getAll()].map(outcome));
    return { opened, all: paths.map((path, index) => [path, files[index]]) };
  });
  database = read.then(({ opened }) => opened);
  database.catch(() => {});
  return (await read).all;
}

export const keep = (path, file) => change((store) => store.put(file, path));
export const forget = (path) => change((store) => store.delete(path));
