// The desktop program, which the browser's results are held to.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const folder = mkdtempSync(join(tmpdir(), "sand-bingo-web-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** @param {string} name */
export function scratch(name) {
  return join(folder, name);
}

/**
 * What it prints with `--json`.
 * @param {string[]} args
 */
export function desktop(...args) {
  const program = process.env.SAND_BINGO_PROGRAM;
  assert(program, "Name the desktop program in SAND_BINGO_PROGRAM, as scripts/test-web does.");
  const env = { ...process.env, XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder, XDG_CACHE_HOME: folder };
  return JSON.parse(execFileSync(program, [...args, "--json"], { env, encoding: "utf8" }));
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
 * @returns {{rounds: number}}
 */
export function replayed(replay) {
  writeFileSync(scratch("game.replay"), replay);
  return desktop("replay", scratch("game.replay"), "--headless", "--engine", "cpu");
}
