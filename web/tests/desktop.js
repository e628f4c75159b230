// The desktop program, which the browser's results are held to.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const folder = mkdtempSync(join(tmpdir(), "sand-bingo-web-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** @param {string} name */
export function scratch(name) {
  return join(folder, name);
}

const program = process.env.SAND_BINGO_PROGRAM ?? "";
assert(program, "Name the desktop program in SAND_BINGO_PROGRAM, as scripts/test-web does.");
const env = { ...process.env, XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder, XDG_CACHE_HOME: folder };

/**
 * What it prints with `--json`.
 * @param {string[]} args
 */
export function desktop(...args) {
  return JSON.parse(execFileSync(program, [...args, "--json"], { env, encoding: "utf8" }));
}

/**
 * Runs it beside the test, until that ends. Resolves to the first object that it prints.
 * @param {import("node:test").TestContext} test
 * @param {string[]} args
 */
export async function inBackground(test, ...args) {
  const child = spawn(program, [...args, "--json"], { env, stdio: ["ignore", "pipe", "pipe"] });
  test.after(() => child.kill());
  let complaints = "";
  child.stderr.on("data", (text) => (complaints += text));
  let printed = "";
  for await (const line of createInterface(child.stdout)) {
    printed += line;
    if (/^(\{.*)?\}$/.test(line)) return JSON.parse(printed);
  }
  assert.fail(`${args[0]} has printed no result: ${complaints}`);
}

/**
 * @param {Buffer} png A saved field.
 * @returns {number}
 */
export function wallsIn(png) {
  writeFileSync(scratch("walls.png"), png);
  return desktop("sim", scratch("walls.png"), "--steps", "0", "--engine", "cpu").materials.wall;
}

/**
 * Plays a replay again, which fails unless it ends as it says.
 * @param {Buffer} replay
 * @returns {{rounds: number, digest: string}}
 */
export function replayed(replay) {
  writeFileSync(scratch("game.replay"), replay);
  return desktop("replay", scratch("game.replay"), "--headless", "--engine", "cpu");
}
