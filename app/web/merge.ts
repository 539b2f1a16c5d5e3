// Adds an imported file's progress to the browser's own, and loses no work of either.
import type { Progress } from "./progress.js";

type Step = Progress["steps"][string];
type Work = Progress["challenges"][string];

/** The lines that a page adds to an answer before the reader has replied to anything. */
const UNANSWERED = /^\s*\/\/\s*waveyard-(case:.*|answer:[ \t]*)$/gm;

const distinct = <T>(items: T[]) => [...new Set(items)];

/** A choice is applied in its turn, so where both answered one question, the later answer counts. */
function mergeStep(own: Step, other: Step): Step {
  const [earlier, later] = other.at > own.at ? [own, other] : [other, own];
  const choices = [...earlier.choices.filter((choice) => !later.choices.includes(choice)), ...later.choices];
  return { at: later.at, choices };
}

/** The editor gets real work before a starter, then a pass, then the later one. Any other answer is set aside. */
function mergeWork(own: Work, other: Work, starter: string): Work {
  const isWork = (answer: string) => !["", starter.trim()].includes(answer.replace(UNANSWERED, "").trim());
  const lead = (rate: (work: Work) => number | boolean) => Number(rate(other)) - Number(rate(own));
  const otherLeads = (lead((it) => isWork(it.answer)) || lead((it) => it.passed) || lead((it) => it.at)) > 0;
  const [first, second] = otherLeads ? [other, own] : [own, other];
  const others = distinct([...(own.others ?? []), ...(other.others ?? []), second.answer]).filter(
    (answer) => answer !== first.answer && isWork(answer),
  );
  const rules = distinct([...(own.rules ?? []), ...(other.rules ?? [])]);
  return {
    at: Math.max(own.at, other.at),
    answer: first.answer,
    hints: Math.max(own.hints, other.hints),
    passed: own.passed || other.passed,
    ...(rules.length > 0 && { rules }),
    ...(others.length > 0 && { others }),
  };
}

/** `starters` has each lesson's, by its folder. The key of a teacher's challenge ends with its starter. */
export function merge(own: Progress, other: Progress, starters: Record<string, string>): void {
  for (const [key, step] of Object.entries(other.steps)) own.steps[key] = mergeStep(own.steps[key] ?? step, step);
  for (const [key, work] of Object.entries(other.challenges)) {
    const starter = starters[key] ?? key.slice(key.indexOf("\n") + 1);
    own.challenges[key] = mergeWork(own.challenges[key] ?? work, work, starter);
  }
}
