// Trunk runs this after a build: it bundles the editor and copies the fonts, from npm, into the site.
import { execSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";

const FONTS = {
  "@fontsource-variable/inter": "inter-latin-wght-normal.woff2",
  "@fontsource/jetbrains-mono": "jetbrains-mono-latin-400-normal.woff2",
};

const site = process.env.TRUNK_STAGING_DIR;
if (!site) throw new Error("Run `trunk build`, which runs this.");
if (!existsSync("node_modules/esbuild")) execSync("npm ci", { stdio: "inherit" });

const { build } = await import("esbuild");
await build({ entryPoints: ["app/editor/editor.ts"], outdir: site, bundle: true, minify: true, format: "esm" });

mkdirSync(join(site, "fonts"), { recursive: true });
for (const [name, file] of Object.entries(FONTS)) {
  copyFileSync(join("node_modules", name, "files", file), join(site, "fonts", file));
  copyFileSync(join("node_modules", name, "LICENSE"), join(site, "fonts", `${basename(name)}-LICENSE.txt`));
}
