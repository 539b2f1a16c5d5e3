// Checks the headers in cxx/AREA.cu against g++.
//
//   node tests/cases/oracle.js FILE.cu...           reports each case whose header differs from g++
//   node tests/cases/oracle.js --write FILE.cu...   fills in the numbers
//
// A case is a translation unit whose kernel `test` runs as one thread, on a buffer `o` of zeros. Its header is one of:
//
//   //== description => 1 -2.5 inf     what the kernel leaves in `o`
//   //== description => error          C++ rejects it
//   //== description => refused WORD   valid C++ that Waveyard refuses, with a message that holds WORD
import { spawnSync } from "node:child_process";
import console from "node:console";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";

const COMPILE = ["-std=c++17", "-O0", "-ffp-contract=off", "-fsanitize=undefined", "-fno-sanitize-recover", "-xc++"];
// No header is included, so a case has to include what it uses.
const SHIM = `#define __global__
#define __device__
#define __host__
#define __forceinline__ inline
static struct { unsigned x, y, z; } threadIdx;
#line 1
`;
const MAIN = `
static void oracle_print(double v) { __builtin_printf("%.17g ", v); }
static void oracle_print(long long v) { __builtin_printf("%lld ", v); }
static void oracle_print(unsigned long long v) { __builtin_printf("%llu ", v); }
template <class T> void oracle_run(void (*kernel)(T *)) { T o[64] = {}; kernel(o); for (T v : o) oracle_print(v); }
int main() { oracle_run(test); }
`;

/** @param {string} source @param {string[]} flags */
const compile = (source, flags) =>
  spawnSync("nice", ["g++", ...COMPILE, ...flags, "-"], { input: SHIM + source + MAIN, encoding: "utf8" });

/** The shortest spelling of a printed number; integers stay as text, to keep 64 bits whole. @param {string} text */
function shorten(text) {
  if (text.endsWith("nan")) return "NaN";
  return /^-?(\d+|inf)$/.test(text) ? text : `${Number(text)}`;
}

/**
 * What g++ would have in the header. Throws if it cannot say.
 * @param {string} source @param {string} expected @param {string} binary
 */
function verdict(source, expected, binary) {
  if (expected === "error") {
    if (/error/.test(compile(source, ["-pedantic-errors", "-fsyntax-only"]).stderr)) return expected;
    throw new Error("g++ accepts it");
  }
  const built = compile(source, ["-w", "-o", binary]);
  if (built.status !== 0) throw new Error(built.stderr.match(/.*(error|undefined).*/)?.[0] ?? built.stderr);
  if (expected.startsWith("refused ")) return expected;

  const ran = spawnSync(binary, { encoding: "utf8", timeout: 10_000 });
  if (ran.status !== 0) throw new Error(ran.stderr.trim() || `${ran.signal}`);
  const values = ran.stdout.trim().split(" ").map(shorten);
  // Up to the last element that the kernel names or changes.
  const named = [...source.matchAll(/\bo\[(\d+)\]/g)].map(([, index]) => Number(index));
  const changed = values.map((value, index) => (value === "0" ? 0 : index));
  return values.slice(0, Math.max(...named, ...changed) + 1).join(" ");
}

const write = process.argv.includes("--write");
const files = process.argv.slice(2).filter((argument) => argument !== "--write");
if (files.length === 0) {
  console.error("usage: node oracle.js [--write] FILE.cu...");
  process.exit(2);
}
const scratch = mkdtempSync(join(tmpdir(), "oracle-"));
for (const file of files) {
  const parts = readFileSync(file, "utf8").split(/^(?=\/\/== )/m);
  const checked = parts.map((part) => {
    const [, name, expected = "", source = ""] = part.match(/^\/\/== (.*) => ?(.*)\n([^]*)/) ?? [];
    if (name === undefined && !part.startsWith("//== ")) return part;
    try {
      if (name === undefined) throw new Error("the header has no =>");
      const actual = verdict(source, expected, join(scratch, "program"));
      if (actual !== expected && !write) throw new Error(`g++ gives ${actual}, not ${expected}`);
      return `//== ${name} => ${actual}\n${source}`;
    } catch (error) {
      const why = error instanceof Error ? error.message : String(error);
      console.error(`${file}: ${name ?? part.split("\n")[0]}: ${why}`);
      process.exitCode = 1;
      return part;
    }
  });
  if (write) writeFileSync(file, checked.join(""));
}
rmSync(scratch, { recursive: true });
