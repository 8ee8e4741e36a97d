// The user's journey in headless Chromium, beside the desktop's program. `.ci/web test` runs it.
// Usage: node tests/browser.cjs PROGRAM SITE FOLDER-FOR-SCREENSHOTS

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const zlib = require("node:zlib");
const { chromium } = require("playwright-core");

const [program, site, folder] = process.argv.slice(2);
const scodit = (...words) => JSON.parse(execFileSync(program, [...words, "--json"], { stdio: ["ignore", "pipe", "ignore"] }));
const GAME = "scenario=durand-1798&seed=1";
const errors = [];
const fetched = [];

/** A plain host: no special headers, and no compression. The test's own files lie beside the page. */
function serve() {
  const types = { ".html": "text/html", ".js": "text/javascript" };
  const server = http.createServer((request, response) => {
    const name = new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html");
    const file = [site, folder].map((root) => path.join(root, name)).find(fs.existsSync);
    if (!file) return response.writeHead(404).end();
    fetched.push([name, file]);
    response.setHeader("content-type", types[path.extname(file)] ?? "application/octet-stream");
    response.end(fs.readFileSync(file));
  });
  return new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(server)));
}

function launch(...flags) {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", ...flags] });
}

/** The window is a canvas, so what it shows is read from the title, the address and the result. */
class Window {
  static async of(context) {
    const page = await context.newPage();
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    return Object.assign(new Window(), { page });
  }

  until(test, argument) {
    return this.page.waitForFunction(test, argument, { polling: 200 });
  }

  titled(words) {
    return this.until((words) => document.title.includes(words), words);
  }

  async result(otherThan = "") {
    await this.until((digest) => JSON.parse(result.textContent || "{}").digest?.length && !(digest && result.textContent.includes(digest)), otherThan);
    return JSON.parse(await this.page.textContent("#result"));
  }

  /** Frames are slow with no graphics card, and the pointer must be seen to arrive. */
  async frames(count = 4) {
    await this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
    await this.page.waitForTimeout(300);
  }

  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.frames();
    await this.page.mouse.click(x, y, { delay: 60 });
    await this.frames();
  }

  async press(key) {
    await this.page.keyboard.press(key, { delay: 60 });
    await this.frames();
  }

  async shot(name) {
    await this.frames(20);
    await this.page.screenshot({ path: path.join(folder, `${name}.png`) });
    console.log(name);
  }

  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    const file = path.join(folder, download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }

  kept() {
    return this.page.evaluate(async () => (await (await import("./store.js")).everything()).map(([path]) => path));
  }
}

/** Where things are in a window of 1600 by 900. */
const AT = {
  durand: [60, 100],
  editor: [1197, 22],
  file: [1248, 22],
  chronicle: [1300, 94],
  copyLink: [1309, 22],
  intervene: [1391, 22],
  doIt: [1252, 249],
  odds: [1457, 22],
  reckon: [1290, 152],
  realPlace: [830, 385],
};
const SCREEN = { viewport: { width: 1600, height: 900 } };
const AT_THREE = `${GAME}&at=2h`;

async function watching(window, address, desktop) {
  await window.page.goto(`${address}?${GAME}`);
  await window.titled("Durand's Dilemma");
  const firstLoad = zlib.gzipSync(Buffer.concat([...new Map(fetched).values()].map((file) => fs.readFileSync(file)))).length;
  assert(firstLoad < 12e6 && !fetched.some(([name]) => name.includes("atlas")), `the first load is ${firstLoad} bytes, compressed`);
  await window.click(...AT.durand);
  await window.press("Space");
  await window.titled("paused at");
  assert.deepEqual(await window.result(), desktop);

  await window.page.goto(`${address}?${AT_THREE}&select=harrach`);
  await window.titled("paused at 15:00, 13 September 1798 - Harrach");
  await window.result();
  await window.click(...AT.durand);
  await window.titled("- Durand -");
  await window.shot("1-durand");
  await window.press("v");
  await window.until(() => location.search.includes("view=table"));
  await window.shot("2-table");
  await window.press("v");
  await window.click(...AT.odds);
  await window.click(...AT.reckon);
  await window.page.waitForTimeout(10_000);
  await window.shot("3-odds");
}

async function changingHistory(window, address, desktop) {
  const { page } = window;
  await page.goto(`${address}?${AT_THREE}&select=durand`);
  await window.result();
  await window.click(...AT.intervene);
  await window.click(...AT.doIt);
  const whatIf = await window.result(desktop.digest);
  await window.shot("4-in-command");
  const branch = ["branch", path.join(folder, "desktop.scodit"), "--at", "2h", "--do", 'TakeCommand("durand")'];
  assert.deepEqual(whatIf, scodit(...branch));
  assert.deepEqual(scodit("replay", await window.download(() => window.press("Control+s"))), whatIf);

  await window.until(() => location.search.includes("do="));
  await page.reload();
  assert.deepEqual(await window.result(), whatIf);
  const kept = await window.kept();
  assert(kept.includes("/store/settings.ron") && kept.some((path) => path.endsWith(".scodit")), kept.join());
}

async function files(window, address, desktop) {
  const { page } = window;
  await page.goto(`${address}?recording=desktop.scodit&at=2h`);
  assert.deepEqual(await window.result(), desktop);
  await window.click(...AT.copyLink);
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${address}?recording=desktop.scodit&at=2h&view=map`);
  await window.click(...AT.file);
  const chronicle = await window.download(() => window.click(...AT.chronicle));
  assert.match(fs.readFileSync(chronicle, "utf8"), /Harrach/);

  const street = path.join(folder, "street.scodit");
  const fought = scodit("run", "market-town-1356", "--record", street);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), window.press("Control+o")]);
  await chooser.setFiles(street);
  assert.deepEqual(await window.result(desktop.digest), fought);
  await page.evaluate(async () => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([await (await fetch("desktop.scodit")).blob()], "dropped.scodit"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  assert.deepEqual(await window.result(fought.digest), desktop);

  await window.click(...AT.editor);
  await window.click(...AT.realPlace);
  await window.until(async () => (await import("./host.js")).files.has("atlas/relief.zst"));
  await window.shot("5-atlas");
}

/** A tablet whose store is forbidden, sent an address with markup in it. */
async function tablet(address) {
  // Emulation alone would not give the canvas its pixels.
  const browser = await launch("--force-device-scale-factor=1.5");
  const context = await browser.newContext({ viewport: { width: 1200, height: 800 }, deviceScaleFactor: 1.5, hasTouch: true });
  await context.addInitScript(() => (indexedDB.open = () => { throw new DOMException("forbidden", "SecurityError"); }));
  const window = await Window.of(context);
  await window.page.goto(`${address}?${AT_THREE}`);
  await window.result();
  await window.frames();
  await window.page.touchscreen.tap(...AT.durand);
  await window.titled("- Durand -");
  assert.equal(await window.page.evaluate(() => document.querySelector("canvas").width), 1800);
  await window.shot("6-tablet");
  const screen = await context.newCDPSession(window.page);
  for (const [type, apart] of [["touchStart", 30], ["touchMove", 50], ["touchMove", 90], ["touchMove", 150], ["touchEnd"]]) {
    const touchPoints = apart ? [-apart, apart].map((x, id) => ({ id, x: 560 + x, y: 330 })) : [];
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await window.frames();
  }
  await window.shot("7-pinched");
  await window.page.goto(`${address}?scenario=${encodeURIComponent("<b>war</b>")}`);
  await window.titled("Hundred Days");
  assert.equal(await window.page.locator("b").count(), 0);
  await window.shot("8-bad-link");
  await browser.close();
}

async function withNoWebGl(browser, address) {
  const context = await browser.newContext();
  await context.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const { page } = await Window.of(context);
  await page.goto(address);
  await page.getByText("has no WebGL2").waitFor();
}

async function journey(browser, address) {
  const context = await browser.newContext({ ...SCREEN, permissions: ["clipboard-read", "clipboard-write"] });
  const window = await Window.of(context);
  const desktop = scodit("run", "durand-1798", "--seed", "1", "--record", path.join(folder, "desktop.scodit"));
  for (const part of [watching, changingHistory, files]) await part(window, address, desktop);
  for (const scenario of ["marengo-1800", "heinburg-1806", "ushant-1778", "market-town-1356"]) {
    await window.page.goto(`${address}?scenario=${scenario}&at=0m`);
    assert.deepEqual(await window.result(), scodit("run", scenario, "--seed", "1"));
  }
  await context.close();
  await tablet(address);
  await withNoWebGl(browser, address);
}

async function main() {
  fs.mkdirSync(folder, { recursive: true });
  const server = await serve();
  const browser = await launch();
  try {
    await journey(browser, `http://127.0.0.1:${server.address().port}/`);
    assert.deepEqual(errors, []);
    console.log("The journey through the browser works.");
  } finally {
    errors.forEach((error) => console.error(error));
    await browser.close();
    server.close();
  }
}

main();
