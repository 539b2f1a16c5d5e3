// What a reader has done, kept in the browser. docs/sharing.md gives the format, which is also that of an export.
import * as v from "valibot";

/** A later format takes a new key, and migrates from this one. */
const KEY = "waveyard.progress.1";

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const texts = v.optional(v.array(v.string()));
/** `Kept` in `app/src/challenge/record.rs` explains it. */
const Work = v.object({ at: count, answer: v.string(), hints: count, passed: v.boolean(), rules: texts, others: texts });
const Progress = v.object({
  format: v.literal(1),
  /** By `LESSON/STEP`. A choice is the position of the chosen radio button among the step's. */
  steps: v.record(v.string(), v.object({ at: count, choices: v.array(count) })),
  challenges: v.record(v.string(), Work),
});
export type Progress = v.InferOutput<typeof Progress>;

const stored = v.pipe(v.string(), v.parseJson(), Progress);
const newer = v.pipe(v.string(), v.parseJson(), v.object({ format: v.pipe(count, v.minValue(2)) }));

export function parse(text: string): Progress | "newer" | "damaged" {
  const read = v.safeParse(stored, text);
  if (read.success) return read.output;
  return v.safeParse(newer, text).success ? "newer" : "damaged";
}

/** A browser that blocks storage throws. */
function withStorage<T>(act: (storage: Storage) => T): T | undefined {
  try {
    return act(localStorage);
  } catch (error) {
    console.warn(error);
    return undefined;
  }
}

export function load(): Progress {
  const read = parse(withStorage((storage) => storage.getItem(KEY)) ?? "");
  return typeof read === "string" ? { format: 1, steps: {}, challenges: {} } : read;
}

/** Changes what is stored now, which another tab may have added to. Says whether it could. */
export function update(change: (progress: Progress) => void): boolean {
  const [progress, old] = [load(), withStorage((storage) => storage.getItem(KEY))];
  change(progress);
  const isSaved = withStorage((storage) => {
    // Text that cannot be read may still hold someone's work, so it is set aside.
    if (old && typeof parse(old) === "string") {
      let aside = `${KEY}.damaged`;
      while ((storage.getItem(aside) ?? old) !== old) aside += "+";
      storage.setItem(aside, old);
    }
    storage.setItem(KEY, JSON.stringify(progress));
    return true;
  });
  return isSaved ?? false;
}
