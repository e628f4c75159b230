// The game in a real browser, on software WebGPU. The tests wait for what they expect, and never for a time.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { ROOT, Tab, startBrowser } from "./browser.js";
import { desktop, inBackground, replayed, scratch, wallsIn } from "./desktop.js";

const FIELD = "sandbox/in-progress.png";
const WALL_KEY = "Digit3";

const { url, browser, close } = await startBrowser();
after(close);

/**
 * A test with a browser profile of its own.
 * @param {string} name
 * @param {(tab: Tab, newTab: () => Promise<Tab>, test: import("node:test").TestContext) => Promise<void>} body
 * @param {import("playwright-core").BrowserContextOptions} options
 */
function tabTest(name, body, options = {}) {
  test(name, async (running) => {
    // A small window, since a software adapter pays for each pixel.
    const context = await browser.newContext({ viewport: { width: 640, height: 378 }, locale: "en", ...options });
    const newTab = async () => new Tab(await context.newPage(), url);
    try {
      const tab = await newTab();
      await body(tab, newTab, running);
      assert.deepEqual(tab.problems, []);
    } finally {
      await context.close();
    }
  });
}

/**
 * @param {Tab} tab
 * @param {(game: {stage: {name: string}, standing: {round: number}}) => boolean} isWanted
 */
async function savedGame(tab, isWanted) {
  const games = [...(await tab.stored("unfinished/")).values()];
  return games.find((game) => isWanted(JSON.parse(gunzipSync(game).toString())));
}

/**
 * @param {Tab} tab
 * @param {number} y As a fraction of the window.
 */
async function drawWall(tab, y) {
  await tab.press(WALL_KEY);
  await tab.drag([0.45, y], [0.6, y]);
}

/**
 * The contents of the download that `keys` bring.
 * @param {Tab} tab
 * @param {RegExp} name
 * @param {string[]} keys
 */
async function downloaded(tab, name, ...keys) {
  /** @type {import("playwright-core").Download[]} */
  const downloads = [];
  tab.page.once("download", (download) => downloads.push(download));
  await tab.press(...keys);
  const download = await tab.until(`${name} is downloaded`, async () => downloads[0]);
  await tab.frames(3);
  assert.match(download.suggestedFilename(), name);
  return readFileSync(await download.path());
}

/** @param {Tab} tab */
function fieldOnScreen(tab) {
  return downloaded(tab, /\.png$/, "Control+KeyS", "Enter");
}

/** @param {Tab} tab */
async function wallsOnScreen(tab) {
  return wallsIn(await fieldOnScreen(tab));
}

/**
 * Waits until some file under `prefix` has so many wall pixels.
 * @param {Tab} tab
 * @param {string} prefix
 * @param {number} walls
 */
function kept(tab, prefix, walls) {
  const seen = new Set();
  return tab.until(`${prefix} has ${walls} pixels of wall`, async () => {
    const pictures = [...(await tab.stored(prefix))].filter(([name]) => name.endsWith(".png"));
    return pictures.some(([, png]) => {
      const isNew = seen.size < seen.add(png.toString("base64")).size;
      return isNew && wallsIn(png) === walls;
    });
  });
}

tabTest("a turn is played and answered, and the desktop replays it", async (tab) => {
  await tab.open("#bingo");
  await tab.page.keyboard.down("Space");
  const game = await tab.until("the bot has answered", () => savedGame(tab, ({ standing }) => standing.round > 1));
  await tab.picture("bingo");
  assert(replayed(game).rounds > 1);
  // Seeds and the ends of names come from the same random numbers.
  for (const name of (await tab.stored("unfinished/")).keys()) assert.doesNotMatch(name, /-0{8}\./);
});

tabTest("a shared link opens its puzzle, and so does a dropped file", async (tab) => {
  const puzzle = (/** @type {string} */ name) => `name = "${name}"\ngoal = "cells"\ncells = [[0, 9]]\ngrains = 2400`;
  const pourOn = (/** @type {string} */ name) =>
    tab.until(`a pour on "${name}" has been saved`, async () => {
      // The key must go down once the puzzle has opened.
      await tab.page.keyboard.down("Space");
      await tab.frames(4);
      await tab.page.keyboard.up("Space");
      return savedGame(tab, ({ stage }) => stage.name === name);
    });
  writeFileSync(scratch("shared.toml"), puzzle("From a link"));
  await tab.open(`#${desktop("share", scratch("shared.toml")).code}`);
  await pourOn("From a link");
  assert.equal(tab.page.url(), url);
  await tab.drop("dropped.toml", puzzle("From a file"));
  await pourOn("From a file");
});

tabTest("a puzzle is solved, and its result is kept", async (tab) => {
  // The pointer starts over its cup.
  await tab.open("#first-pour");
  await tab.page.keyboard.down("Space");
  await tab.until("the puzzle is solved", async () => {
    const progress = (await tab.stored("progress.json")).get("progress.json");
    return progress && "first-pour" in JSON.parse(progress.toString()).unassisted;
  });
});

tabTest("a drawing outlasts a reload and a lost device", async (tab) => {
  await tab.page.addInitScript(() => {
    const request = GPUAdapter.prototype.requestDevice;
    GPUAdapter.prototype.requestDevice = async function (/** @type {GPUDeviceDescriptor} */ descriptor) {
      const device = await request.call(this, descriptor);
      addEventListener("lose-device", () => device.destroy(), { once: true });
      return device;
    };
  });
  tab.page.on("dialog", (dialog) => dialog.accept());
  await tab.open("#sandbox");
  const before = await wallsOnScreen(tab);
  await drawWall(tab, 0.3);
  const walls = await wallsOnScreen(tab);
  assert(walls > before);
  await kept(tab, FIELD, walls);

  await tab.page.reload();
  await tab.started();
  assert.equal(await wallsOnScreen(tab), walls);
  await tab.picture("sandbox");

  const restarted = tab.page.waitForEvent("console", (message) => message.text().includes("started again"));
  await tab.page.evaluate(() => dispatchEvent(new Event("lose-device")));
  await tab.frames(3);
  await restarted;
  assert.equal(await wallsOnScreen(tab), walls);
});

tabTest(
  "on a phone, a file is picked, a finger draws on it, and its name is typed",
  async (tab) => {
    desktop("sim", "empty:200x300", "--steps", "0", "--engine", "cpu", "--out", scratch("empty.png"));
    await tab.open("#sandbox");
    await tab.picture("phone");
    const chooser = tab.page.waitForEvent("filechooser");
    await tab.press("Control+KeyO");
    await (await chooser).setFiles(scratch("empty.png"));
    await tab.frames(6);
    await tab.until("the empty field has opened", async () => {
      const png = await fieldOnScreen(tab);
      return png.readUInt32BE(16) === 200 && wallsIn(png) === 0;
    });
    await tab.press(WALL_KEY);
    const session = await tab.page.context().newCDPSession(tab.page);
    for (const [type, x] of /** @type {const} */ ([["touchStart", 110], ["touchMove", 130], ["touchEnd", 0]])) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: x ? [{ x, y: 160 }] : [] });
      await tab.frames(3);
    }
    await tab.press("Control+KeyS");
    await tab.page.locator("#typing:focus").fill("모래");
    assert(wallsIn(await downloaded(tab, /^모래\.png$/, "Enter")) > 0);
  },
  { viewport: { width: 240, height: 426 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
);

tabTest("two tabs and a full storage lose nothing", async (first, newTab) => {
  const session = await first.page.context().newCDPSession(first.page);
  const { origin } = new URL(url);
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await first.open("#sandbox");
  await drawWall(first, 0.3);
  await first.press("Space");
  const asked = first.page.waitForEvent("dialog");
  await first.picture("storage-full");
  await first.page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
  const firstWalls = await wallsOnScreen(first);
  assert(!(await first.stored(FIELD)).has(FIELD));
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await kept(first, FIELD, firstWalls);

  const second = await newTab();
  await second.open("#sandbox");
  await drawWall(second, 0.2);
  const secondWalls = await wallsOnScreen(second);
  assert(secondWalls > firstWalls);
  await kept(second, "sandbox/scenes/", secondWalls);
  await kept(second, FIELD, firstWalls);
});

tabTest("a released replay and a field of materials end on the desktop's digests", async (tab) => {
  const replay = join(ROOT, "tests/cases/formats/user-data-0.1/data/replays/2026-12-26-091305-d6b3c7b6.replay");
  desktop("sim", "cauldron:131x100", "--steps", "1", "--engine", "cpu", "--out", scratch("start.png"));
  desktop("sim", scratch("start.png"), "--steps", "40", "--engine", "cpu", "--out", scratch("end.png"));
  const files = [replay, scratch("start.png"), scratch("end.png")].map((path) => [...readFileSync(path)]);
  // The game itself would only take the adapter's time.
  await tab.page.route("**/main.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await tab.page.goto(url);
  const digests = await tab.page.evaluate(async ([game, start, end]) => {
    const [module, loader] = await Promise.all(["./sand_bingo.js", "./loader.js"].map((name) => import(name)));
    await module.default({ module_or_path: loader.fetchModule() });
    return {
      replay: await module.replayDigest(game, false),
      start: await module.fieldDigest(start, 0, false),
      desktop: await module.fieldDigest(end, 0, false),
      cpu: await module.fieldDigest(start, 40, false),
      gpu: await module.fieldDigest(start, 40, true),
    };
  }, files);
  assert.equal(digests.replay, desktop("replay", replay, "--headless", "--engine", "cpu").digest);
  assert.notEqual(digests.start, digests.desktop);
  assert.deepEqual([digests.cpu, digests.gpu], [digests.desktop, digests.desktop]);
});

tabTest(
  "a whole game against the desktop outlasts a reload",
  async (tab, _, running) => {
    const { address } = await inBackground(running, "relay", "--bind", "127.0.0.1:0", "--web", join(ROOT, "dist/web"));
    tab.url = `http://${address}/`;
    // After each turn the page adds a digest to its log. See rooms/message.rs and remote/record.rs.
    const [HEADER_BYTES, DIGEST_ENTRY] = [5, 242];
    let turns = 0;
    tab.page.on("websocket", (socket) => {
      socket.on("framesent", ({ payload }) => {
        if (Buffer.from(payload).includes(DIGEST_ENTRY, HEADER_BYTES)) turns += 1;
      });
    });
    tab.page.on("dialog", (dialog) => dialog.accept());
    // A key that is down from before a turn pours nothing.
    const pour = async () => {
      await tab.page.keyboard.up("Space");
      await tab.page.keyboard.down("Space");
    };
    await tab.open("#room=test");
    await tab.until("the page has its seat", async () => (await tab.stored("seats/")).size > 0);
    const theirs = inBackground(running, "match", "--player", "ghost", "--room", `ws://${address}/test`);
    await tab.until("each has poured", async () => pour().then(() => turns >= 2));
    assert.equal((await tab.stored("replays/")).size, 0);
    await tab.page.reload();
    await tab.started();
    const replay = await tab.until("the game is over", async () => {
      await pour();
      return [...(await tab.stored("replays/")).values()][0];
    });
    const { side, digest } = await theirs;
    assert.deepEqual([side, digest], ["mud", replayed(replay).digest]);
  },
  { viewport: { width: 240, height: 368 } },
);

tabTest("sound plays, and stops in a hidden tab", async (tab) => {
  await tab.page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (/** @type {number} */ when) {
      const { context, buffer } = this;
      const note = () => (document.body.dataset.sound = context.state);
      context.onstatechange = note;
      if (buffer?.getChannelData(0).some(Boolean)) note();
      start.call(this, when);
    };
  });
  const becomes = (/** @type {string} */ state) =>
    tab.until(`the sound is ${state}`, async () => (await tab.page.getAttribute("body", "data-sound")) === state);
  await tab.open("#first-pour");
  await tab.page.keyboard.down("Space");
  await becomes("running");
  // Playwright keeps every tab shown.
  await tab.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await becomes("suspended");
});

tabTest("a backup is imported and exported again", async (tab) => {
  const sample = join(ROOT, "tests/cases/formats/backup-v1.sandbingo");
  const filesIn = (/** @type {Buffer} */ backup) => JSON.parse(gunzipSync(backup).toString()).files;
  const chooser = tab.page.waitForEvent("filechooser");
  await tab.open();
  // Links and backup, and then Import.
  await tab.press("End", "ArrowUp", "Enter");
  // The fade lasts 0.36 s, and a software adapter gets at most 60 frames a second.
  await tab.frames(30);
  await tab.press("ArrowDown", "ArrowDown", "Enter");
  await (await chooser).setFiles(sample);
  await tab.until("the results are stored", async () => (await tab.stored("progress.json")).size > 0);
  const files = filesIn(await downloaded(tab, /\.sandbingo$/, "ArrowUp", "Enter", "Enter"));
  assert.equal(files["stages/sample.toml"], filesIn(readFileSync(sample))["stages/sample.toml"]);
  assert.match(atob(files["progress.json"]), /first-light/);
});

// Only this runs `wide`, which is the kernel of every real GPU.
tabTest("the self-check finds every kernel exact", async (tab) => {
  await tab.page.goto(`${url}#doctor`);
  const report = await tab.until("the report is shown", () => tab.page.textContent("#report"));
  await tab.picture("doctor");
  assert.match(report, /wide\/buffer +exact.*materials-wide\/texture +exact.*\nEvery kernel gives exactly/s);
});

tabTest("without WebGPU the page names the browsers that have it", async (tab) => {
  await tab.page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "gpu"));
  await tab.page.goto(url);
  await tab.until("the page refuses", async () => (await tab.shows()) === "unsupported");
  assert.match(await tab.page.innerText("main"), /Safari.*scripts\/play/s);
});
