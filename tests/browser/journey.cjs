// The user's journey in headless Chromium, beside the desktop's program. `.ci/web test` runs it.
// Usage: node tests/browser/journey.cjs PROGRAM SITE FOLDER-FOR-SCREENSHOTS [PART...]

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const zlib = require("node:zlib");
const { chromium } = require("playwright-core");
const { Window, errors } = require("./window.cjs");

const [program, site, folder, ...only] = process.argv.slice(2);
const scodit = (...words) => JSON.parse(execFileSync(program, [...words, "--json"], { stdio: ["ignore", "pipe", "ignore"] }));
const GAME = "scenario=durand-1798&seed=1";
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

const SCREEN = { viewport: { width: 1280, height: 800 } };
const AT_THREE = `${GAME}&at=2h`;
const GAMES = /games\/\d+\.ron$/;

async function watching(window, address, desktop) {
  const { page } = window;
  await page.goto(`${address}?${GAME}`);
  await window.titled("Durand's Dilemma");
  const firstLoad = zlib.gzipSync(Buffer.concat([...new Map(fetched).values()].map((file) => fs.readFileSync(file)))).length;
  assert(firstLoad < 12e6 && !fetched.some(([name]) => name.includes("atlas")), `the first load is ${firstLoad} bytes, compressed`);
  await window.click("Pause");
  await window.find("5 min a second");
  assert.deepEqual(await window.result(), desktop);

  await page.goto(`${address}?${AT_THREE}&select=harrach`);
  await window.titled("paused at 15:00, 13 September 1798 - Harrach");
  await window.result();
  await window.click("Next decision", "France");
  await window.until(() => location.search.includes("decision=") && location.search.includes("eyes=France"));
  await window.shot("durand");
  const [link, title] = [page.url(), await page.title()];
  await page.reload();
  await window.titled(title);
  await window.frames();
  assert.equal(page.url(), link);
  await window.click("Umpire", "Odds", "Reckon the odds");
  await window.find("%");

  // The browser keeps its own keys, and the window gets what is pasted.
  const swallowed = (key, ctrlKey) =>
    page.evaluate((init) => !document.querySelector("canvas").dispatchEvent(new KeyboardEvent("keydown", init)), { key, ctrlKey, cancelable: true, bubbles: true });
  assert.deepEqual([await swallowed("F5", false), await swallowed("l", true)], [false, false]);
  await window.press("Control+q");
  await page.evaluate(() => navigator.clipboard.writeText("Harrach"));
  await window.press("Control+f");
  await window.press("Control+v");
  await window.find("Harrach", "TextInput");
}

/** Every item of the game's menus. The editor's are in `editing`, and a player's in `commanding`. */
async function menus(window, address) {
  const { page } = window;
  await page.goto(`${address}?${AT_THREE}`);
  await window.result();
  for (const [item, view] of [["The table", "table"], ["From the saddle", "saddle"], ["The staff map", "map"]]) {
    await window.click("View", item);
    await window.until((view) => location.search.includes(`view=${view}`), view);
  }
  const settings = [
    ["Names over the table", "names: false"], ["Fine", "fine_detail: Some(true)"], ["Plain", "fine_detail: Some(false)"],
    ["To suit", "fine_detail: None"], ["Mute", "mute: true"], ["Legend", "legend: true"], ["Minimap", "minimap: false"],
    ["Each side's chances", "chances: false"], ["Begin each game", "director: false"], ["80%", "scale: 0.8"],
    ["125%", "scale: 1.25"], ["150%", "scale: 1.5"], ["175%", "scale: 1.75"], ["200%", "scale: 2.0"], ["100%", "scale: 1.0"],
  ];
  for (const [item, written] of settings) {
    await window.click("View", item);
    assert((await window.stored("/store/settings.ron")).includes(written), written);
  }
  await window.click("View");
  const slider = await window.find("Volume", "Slider");
  await page.mouse.move(slider.left + 15, slider.middle[1]);
  for (const act of ["down", "up"]) await window.frames().then(() => page.mouse[act]());
  await window.frames();
  assert.doesNotMatch(await window.stored("/store/settings.ron"), /volume: 0.6,/);
  await window.press("Escape");
  await window.click("Pause on");
  const topics = (await window.labels()).filter(([, role]) => role === "CheckBox").map(([name]) => name);
  for (const round of [topics.length, 0]) {
    for (const topic of topics) await window.clickAt(...(await window.find(topic, "CheckBox")).middle);
    assert.equal((await window.stored("/store/settings.ron")).match(/pause_on: \[([^\]]*)/)[1].split(",").filter((word) => word.trim()).length, round);
  }
  await window.press("Escape");
  await window.click("Bookmarks", "Mark this moment", "13 September 1798, 15:00", "Remove this one");
  await window.find("B marks a moment");
  await window.press("Escape");
  await window.click("Help", "Licences and", "Close");

  const saved = async (item, signature) => {
    const file = await window.download(() => window.click("File", item));
    assert(fs.readFileSync(file, "latin1").includes(signature), file);
    await window.find(`Saved ${path.basename(file)}`);
    await window.click("Close");
    return file;
  };
  await saved("Save the recording", "SCODIT");
  await saved("Write the chronicle", "Harrach");
  await saved("Make a film", "GIF89a");
  assert.match(JSON.stringify(scodit("roster", await saved("Export the survivors", "xl/"))), /Durand/);
  await window.click("File", "Edit this scenario");
  await window.titled("Durand's Dilemma - editor");
}

async function whatIf(window, address, desktop) {
  const { page } = window;
  await page.goto(`${address}?${AT_THREE}&select=harrach`);
  await window.result();
  const before = await window.kept(GAMES);
  await window.click("Intervene", "Take command", "Kill", "Do it");
  const changed = await window.result(desktop.digest);
  assert.deepEqual(changed, scodit("branch", path.join(folder, "desktop.scodit"), "--at", "2h", "--do", 'Kill("harrach")'));
  await window.press("b");
  await window.click("Notes");
  await window.clickAt(1100, (await window.find("Pin it")).top - 30);
  await page.keyboard.type("Rash", { delay: 150 });
  await window.click("Pin it", "Play");
  for (const _ of [1, 2]) {
    await page.reload();
    await window.find("Rash");
  }
  await window.click("Lines");
  await window.find("As the dice first fell");
  assert.equal((await window.kept(GAMES)).length, before.length + 1);
  await window.click("Copy link");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(link, /^[^#]*seed=1[^#]*#do=/);

  // As a release wrote it, with a part that is unsound.
  await page.goto(link.replace("#", "&").replace("view=map", "view=sky"));
  assert.deepEqual(await window.result(), changed);
  await window.find("`sky` is no view");
  await window.click("Close", "See the original");
  assert.deepEqual(await window.result(changed.digest), desktop);
}

async function commanding(window, address, desktop) {
  const { page } = window;
  await page.goto(`${address}?${AT_THREE}&select=durand`);
  await window.result();
  await window.click("Intervene", "Do it");
  const played = await window.result(desktop.digest);
  assert.deepEqual(scodit("replay", await window.download(() => window.press("Control+s"))), played);
  await page.reload();
  await window.find("You are Durand");
  await window.lacks("Harrach:");
  await window.click("Players", "Add a player");
  await window.shot("in-command");
  await window.clickAt(...(await window.find("The Imperial corps", "Button")).middle);
  await window.find("Lift the curtain");
  await page.reload();
  await window.click("Lift the curtain", "Players", "Hand him back");
  await window.until(() => location.hash.includes("hand_back"));
}

async function files(window, address, desktop) {
  const { page } = window;
  await page.goto(`${address}?recording=desktop.scodit&at=2h`);
  assert.deepEqual(await window.result(), desktop);
  await window.click("Copy link", "Close");
  assert((await page.evaluate(() => navigator.clipboard.readText())).startsWith(`${address}?recording=desktop.scodit&at=2h`));
  await page.evaluate(async () => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([await (await fetch("desktop.scodit")).blob()], "dropped.scodit"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await window.titled("paused at 13:00");

  const street = path.join(folder, "street.scodit");
  const fought = scodit("run", "market-town-1356", "--record", street);
  await window.choose(street, () => window.click("File", "Open…"));
  assert.deepEqual(await window.result(desktop.digest), fought);
  await window.frames();
  await page.reload();
  assert.deepEqual(await window.result(), fought);
  const loaded = await page.evaluate(async () => [...(await import("./host.js")).files].filter(([path, file]) => path.endsWith(".scodit") && file.bytes).length);
  assert(loaded === 1 && (await window.kept(/\.scodit$/)).length > 1);
}

async function editing(window, address) {
  const { page } = window;
  await page.goto(`${address}?${AT_THREE}`);
  await page.route("**/atlas/relief.zst", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await window.click("Editor", "A real place");
  await window.clickAt(...(await window.steady("Near")).map((at, axis) => at + (axis ? 0 : 250)));
  errors.splice(errors.findIndex((error) => error.includes("503")), 1);
  await page.keyboard.type("Verona", { delay: 200 });
  await window.find("Verona, ");
  assert((await window.find("Watch it")).bottom < 760);
  await window.shot("verona");
  await window.click("Rolling", "Battle", "Edit it");
  await window.titled("- editor -");
  const title = await page.title();
  await window.choose(path.join(folder, "verona.png"), () => window.click("The map", "Choose a picture"));
  await window.find("Take it away");
  await page.waitForTimeout(1500);
  await window.frames();
  await page.reload();
  await window.titled(title);

  const saved = [];
  const keep = (download) => download.saveAs(saved[saved.push(path.join(folder, download.suggestedFilename())) - 1]);
  page.on("download", keep);
  await window.click("File", "Save as…", "Close");
  await page.waitForTimeout(1000);
  page.off("download", keep);
  assert.deepEqual(saved.map((file) => path.extname(file)).sort(), [".png", ".ron"]);
  await window.choose(saved, () => window.click("File", "Open…"));
  await window.find("saved as");
  await window.download(() => window.click("File", "Save"));
  const hasImporters = () => page.evaluate(() => performance.getEntriesByType("resource").some((it) => it.name.includes("importers")));
  assert(!(await hasImporters()));
  const armies = await window.download(() => window.click("Close", "Roster", "Export these armies"));
  assert(await hasImporters());
  assert.match(fs.readFileSync(await window.download(() => window.click("Close", "Roster", "Save a template")), "utf8"), /Superior/);
  await window.choose(armies, () => window.click("Close", "Roster", "Read a spreadsheet"));
  await window.find("The roster");
  await window.click("Close", "Try it");
  await window.find("Copy link");
  const own = await window.result();
  await window.frames();
  await page.reload();
  assert.deepEqual(await window.result(), own);

  const drafts = await window.kept(/drafts.*ron$/);
  await window.click("Editor", "Delete", "Delete for good");
  assert.equal((await window.kept(/drafts.*ron$/)).length, drafts.length - 1);

  await window.click("Start with a blank map");
  await window.clickAt(...(await window.steady("A New Game", "TextInput")));
  for (const key of ["Control+a", "Backspace"]) await window.press(key);
  assert.equal(path.basename(await window.download(() => window.click("File", "Save as…"))), "untitled.ron");
}

async function twoTabs(window, address) {
  const other = await Window.of(window.page.context(), folder);
  for (const [tab, seed] of [[window, 2], [other, 3]]) {
    await tab.page.goto(`${address}?scenario=durand-1798&seed=${seed}&at=1h`);
    await tab.result();
  }
  await window.press("x");
  const before = await window.stored("/store/settings.ron");
  await other.press("l");
  await other.page.close();
  await window.press("m");
  const after = (await window.stored("/store/settings.ron")).split("\n");
  assert.equal(before.split("\n").filter((line) => !after.includes(line)).length, 2);
  await window.click("Scenarios");
  await window.page.mouse.wheel(0, 3000);
  await window.shot("saved-games");
  await window.page.mouse.wheel(0, -3000);
  await window.find("seed 3: left at");

  await window.page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await window.page.getByText("Go back to the game").click();
  await window.find("Seed 2");
  errors.length = 0;
}

async function sameGames(window, address) {
  for (const scenario of ["marengo-1800", "heinburg-1806", "ushant-1778", "market-town-1356"]) {
    await window.page.goto(`${address}?scenario=${scenario}&at=0m`);
    assert.deepEqual(await window.result(), scodit("run", scenario, "--seed", "1"));
  }
}

/** A friend's phone, whose store is forbidden. It is sent a what-if, and then an address with markup in it. */
async function phone(_, address) {
  // Emulation alone would not give the canvas its pixels.
  const browser = await launch("--force-device-scale-factor=2");
  const context = await browser.newContext({ viewport: { width: 390, height: 720 }, deviceScaleFactor: 2, hasTouch: true });
  await context.addInitScript(() => (indexedDB.open = () => { throw new DOMException("forbidden", "SecurityError"); }));
  const window = await Window.of(context, folder);
  const { page } = window;
  await page.goto(`${address}?${AT_THREE}#do=[[120,{"kill":{"officer":1}}]]`);
  await window.result();
  await window.tap("Close");
  await window.find("History was changed");
  await window.shot("phone-link");
  for (const words of ["Stay here", "Armies", "Durand:"]) await window.tap(words);
  await window.titled("- Durand -");
  const name = await window.find("General Durand");
  assert(name.bottom - name.top > 20 && name.right <= 390);
  assert.equal(await page.evaluate(() => document.querySelector("canvas").width), 780);
  await window.shot("phone-inspector");
  await page.setViewportSize({ width: 720, height: 390 });
  await window.until(() => JSON.parse(labels.textContent).some(([name, , place]) => name === "Menu" && place[0] > 600));
  await window.shot("phone-turned");
  await page.setViewportSize({ width: 390, height: 720 });
  await window.until(() => JSON.parse(labels.textContent).some(([name, , place]) => name === "Menu" && place[0] < 390));
  await window.tap("Hide");
  const [camera, screen] = [new URL(page.url()).searchParams.get("camera"), await context.newCDPSession(page)];
  for (const [type, apart] of [["touchStart", 30], ["touchMove", 50], ["touchMove", 90], ["touchMove", 150], ["touchEnd"]]) {
    const touchPoints = apart ? [-apart, apart].map((x, id) => ({ id, x: 195 + x, y: 300 })) : [];
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await window.frames();
  }
  await window.shot("phone-pinched");
  assert.notEqual(new URL(page.url()).searchParams.get("camera"), camera);
  await window.tap("Menu");
  await window.shot("phone-menu");
  await window.tap("Scenarios");
  await window.find("Sainte-Foy");
  await window.shot("phone-scenarios");
  // An iPad would grey out every file whose ending it does not know.
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), window.press("Control+o")]);
  assert.equal(await chooser.element().getAttribute("accept"), null);
  await page.goto(`${address}?scenario=hundred-days-1815&at=4d`);
  await window.find("Catching up to");
  assert(page.url().includes("at=4d"));
  await page.goto(`${address}?scenario=${encodeURIComponent("<b>war</b>")}`);
  await window.find("The link cannot be followed");
  assert.equal(await page.locator("b").count(), 0);
  await browser.close();
}

/** Sound that began before any touch, and a fault in the program itself. */
async function mishaps(window, address) {
  const { page } = window;
  await page.goto(`${address}?${AT_THREE}`);
  await window.result();
  await page.evaluate(async () => {
    globalThis.sound = new AudioContext();
    sound.resume();
    await sound.suspend();
  });
  await window.press("Escape");
  await window.until(() => sound.state === "running");
  await page.evaluate(async () => (await import("./host.js")).host.fail("it panicked"));
  await page.getByText("it panicked").waitFor();
  await page.getByText("Go back to the game").click();
  await window.titled("paused at 15:00");
}

async function withNoWebGl(window, address) {
  await window.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await window.page.goto(address);
  await window.page.getByText("has no WebGL2").waitFor();
}

/** A worker fights it, as the desktop does. One of its campaigns opens, and a new tab finds it saved. */
async function wars(window, address) {
  const events = path.join(folder, "war.jsonl");
  scodit("run", "five-crowns-1740", "--seed", "4", "--events", events);
  const battle = fs.readFileSync(events, "utf8").trim().split("\n").map((line) => JSON.parse(line)).find((event) => event.kind === "battle");
  await window.page.goto(`${address}?scenario=five-crowns-1740&seed=4&at=${battle.minute}m`);
  await window.titled("Five Crowns");
  await window.find(battle.text);
  await window.shot("war");
  await window.click(battle.text);
  await window.click("Back to the war");
  await window.page.goto(`${address}?${AT_THREE}`);
  await window.click("Scenarios", "A war of many years");
  // The card grows when the built-in wars have been fetched.
  await window.find("Seven years 1756");
  await window.click("The wars of the five crowns seed 4");
  // It opens where it was left, which is in the campaign, as that battle begins.
  await window.find("Go down to");
}

async function journey(browser, address) {
  const context = await browser.newContext({ ...SCREEN, permissions: ["clipboard-read", "clipboard-write"] });
  const window = await Window.of(context, folder);
  const desktop = scodit("run", "durand-1798", "--seed", "1", "--record", path.join(folder, "desktop.scodit"));
  for (const part of [watching, menus, whatIf, commanding, files, editing, twoTabs, sameGames, wars, mishaps, phone, withNoWebGl]) {
    if (only.length && !only.includes(part.name)) continue;
    console.log(part.name);
    await part(window, address, desktop);
    assert.deepEqual(errors, []);
  }
}

async function main() {
  fs.mkdirSync(folder, { recursive: true });
  const server = await serve();
  const browser = await launch();
  try {
    await journey(browser, `http://127.0.0.1:${server.address().port}/`);
    console.log("The journey through the browser works.");
  } finally {
    errors.forEach((error) => console.error(error));
    await browser.close();
    server.close();
  }
}

main();
