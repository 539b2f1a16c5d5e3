// A teacher's challenge, and what the tests do with it.
import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { loaded, press, shown } from "./fixtures.js";

export const HOMEWORK = "tests/formats/1/challenge.toml";
export const task = readFileSync(HOMEWORK, "utf8");
export const starter = task.split('"""\n')[1];
export const solution = starter.replace("threadIdx.x * 16 + k", "k * 256 + threadIdx.x");

/** What `setInputFiles` takes for a text. */
export const asFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

export async function openChallenge(page, text = task) {
  await page.goto("challenge/");
  await page.getByLabel("Open a challenge file").setInputFiles(asFile("task.toml", text));
  await loaded(page);
}

export async function check(page, verdict) {
  await press(page, "Check my answer");
  await expect(shown(page, "verdict")).toHaveText(verdict);
}
