// Starts Chromium on the built game, and gives the tests a player's hands and eyes.

import assert from "node:assert/strict";
import { accessSync, constants, mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { serve } from "../tools/serve.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PICTURES = join(ROOT, "dist/web-pictures");
/** Long enough for a software adapter on a loaded machine. A test that passes never waits for it. */
export const PATIENCE = 240_000;

const SOFTWARE_WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];
const NO_NETWORK = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = folders.flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? paths.find(canRun);
  assert(found, "Chromium is not on the PATH. Name it in CHROMIUM.");
  return found;
}

/** @param {string} path */
function canRun(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Serves the game under a path, as a project's pages are, and starts a browser. */
export async function startBrowser() {
  const { url, server } = await serve(join(ROOT, "dist/web"), 0, "/some/path/");
  const browser = await chromium.launch({ executablePath: findChromium(), args: [...SOFTWARE_WEBGPU, ...NO_NETWORK] });
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { url, browser, close };
}

/** One tab of the game. */
export class Tab {
  /** @type {string[]} Errors of the page, and its requests to anywhere but its own folder. */
  problems = [];

  /**
   * @param {import("playwright-core").Page} page
   * @param {string} url
   */
  constructor(page, url) {
    this.page = page;
    this.url = url;
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => this.problems.push(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && this.problems.push(message.text()));
    page.on("request", (request) => {
      if (!request.url().replace(/^blob:.*/, this.url).startsWith(this.url)) this.problems.push(`it loaded ${request.url()}`);
    });
  }

  /** Resolves once the first screen has been drawn. */
  async open(fragment = "") {
    await this.page.addInitScript(() => {
      const { getCurrentTexture } = GPUCanvasContext.prototype;
      GPUCanvasContext.prototype.getCurrentTexture = function () {
        document.body.dataset.frames = String(Number(document.body.dataset.frames ?? 0) + 1);
        return getCurrentTexture.call(this);
      };
    });
    await this.page.goto(this.url + fragment);
    await this.started();
  }

  async started() {
    await this.until("the game starts", async () => (await this.shows()) === "game");
    // While it shows its notice that the graphics are being prepared, the title says so too.
    await this.until("the first screen opens", async () => (await this.page.locator("canvas[alt='Sand Bingo']").count()) > 0);
    await this.frames(2);
  }

  shows() {
    return this.page.evaluate(() => document.body.dataset.shows);
  }

  /**
   * Resolves once the game has drawn so many more frames. A key that does nothing keeps an idle screen drawing.
   * @param {number} count
   */
  async frames(count) {
    const drawn = () => this.page.evaluate(() => Number(document.body.dataset.frames ?? 0));
    const wanted = (await drawn()) + count;
    await this.until("frames are drawn", async () => {
      await this.page.keyboard.press("ScrollLock");
      return (await drawn()) >= wanted;
    });
  }

  /**
   * Presses each key in a frame of its own.
   * @param {string[]} keys
   */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(3);
    }
  }

  /**
   * Tries `check` until it gives something, and fails at once if the page has.
   * @template T
   * @param {string} what
   * @param {() => Promise<T>} check
   * @returns {Promise<NonNullable<T>>}
   */
  async until(what, check) {
    for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(100)) {
      const found = await check();
      assert.deepEqual(this.problems, []);
      if (found) return found;
    }
    await this.picture("timed-out");
    assert.fail(`waited in vain until ${what}`);
  }

  /**
   * The contents of what is in the data folder under `prefix`, by name.
   * @param {string} prefix
   * @returns {Promise<Map<string, Buffer>>}
   */
  async stored(prefix) {
    const found = await this.page.evaluate(async ([module, start]) => {
      /** @type {typeof import("../storage.js")} */
      const storage = await import(module);
      const stamps = await storage.list(start);
      return Promise.all(stamps.map(async ({ key }) => ({ key, bytes: await storage.read(key) })));
    }, [`${this.url}storage.js`, `browser/data/${prefix}`]);
    return new Map(found.map(({ key, bytes }) => [key.slice("browser/data/".length), Buffer.from(bytes ?? [])]));
  }

  /**
   * Drags through points that are given as fractions of the window.
   * @param {[number, number][]} points
   */
  async drag(...points) {
    const { width, height } = this.page.viewportSize() ?? { width: 0, height: 0 };
    for (const [index, [x, y]] of points.entries()) {
      await this.page.mouse.move(x * width, y * height);
      if (index === 0) await this.page.mouse.down();
      await this.frames(2);
    }
    await this.page.mouse.up();
  }

  /**
   * @param {string} name
   * @param {string | Buffer} contents
   */
  drop(name, contents) {
    return this.page.evaluate(
      (file) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(file.bytes)], file.name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      { name, bytes: [...Buffer.from(contents)] },
    );
  }

  /** @param {string} name */
  picture(name) {
    mkdirSync(PICTURES, { recursive: true });
    return this.page.screenshot({ path: join(PICTURES, `${name}.png`) });
  }
}
