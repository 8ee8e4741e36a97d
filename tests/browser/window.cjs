// One tab with the page in it, driven as a user would.

const assert = require("node:assert/strict");
const path = require("node:path");

const errors = [];

/** The window is a canvas, so what it shows is read from the title, the address, the result and its labels. */
class Window {
  static async of(context, folder) {
    const page = await context.newPage();
    await page.addInitScript(() =>
      addEventListener("readystatechange", () => document.body.append(Object.assign(document.createElement("output"), { id: "labels", hidden: true })), { once: true, capture: true }),
    );
    page.setDefaultTimeout(Number(process.env.PATIENCE ?? 120) * 1000);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    return Object.assign(new Window(), { page, folder });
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
    await this.page.waitForTimeout(150);
  }

  /** The last thing that is called so, or failing that the first whose name has those words. */
  async find(words, role) {
    const found = await this.until(([words, role]) => {
      const all = JSON.parse(labels.textContent || "[]").filter((label) => !role || label[1] === role);
      return all.findLast(([name]) => name === words) ?? all.find(([name]) => name.includes(words));
    }, [words, role]).catch(async (error) => {
      await this.shot("failure");
      throw new Error(`nothing says \`${words}\``, { cause: error });
    });
    const [name, , [left, top, right, bottom]] = await found.jsonValue();
    return { name, left, top, right, bottom, middle: [(left + right) / 2, (top + bottom) / 2] };
  }

  /** A card takes a frame or two to find its place. */
  async steady(words, role) {
    for (let last; ; await this.frames(2)) {
      const { middle } = await this.find(words, role);
      if (String(last) === String(middle)) return middle;
      last = middle;
    }
  }

  async labels() {
    return JSON.parse((await this.page.textContent("#labels")) || "[]");
  }

  async lacks(words) {
    assert.deepEqual((await this.labels()).filter(([name]) => name.includes(words)), []);
  }

  async click(...all) {
    for (const words of all) await this.clickAt(...(await this.steady(words)));
  }

  async tap(words) {
    await this.page.touchscreen.tap(...(await this.steady(words)));
    await this.frames();
  }

  async choose(files, act) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), act()]);
    await chooser.setFiles(files);
  }

  async clickAt(x, y) {
    await this.page.mouse.move(x, y);
    await this.frames();
    // With no pause, or a slow frame between its halves would make it a long press.
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  async press(key) {
    await this.page.keyboard.press(key, { delay: 60 });
    await this.frames();
  }

  async shot(name) {
    await this.frames(10);
    await this.page.screenshot({ path: path.join(this.folder, `${name}.png`) });
  }

  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    const file = path.join(this.folder, download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }

  /** The paths in the store that match. */
  async kept(pattern) {
    const all = await this.page.evaluate(async () => (await (await import("./store.js")).everything()).map(([path]) => path));
    return all.filter((path) => pattern.test(path));
  }

  async stored(path) {
    return this.page.evaluate(async (path) => new TextDecoder().decode((await (await import("./store.js")).recall(path))?.bytes), path);
  }
}

module.exports = { Window, errors };
