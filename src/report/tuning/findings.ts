/** What a tuning showed. Only the figures from fresh deals count: the search's own are flattered. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Candidate,
  type Comparison,
  type Finalist,
  SIDE_EFFECTS,
  type Target,
  type TuningResult,
  type Verdict,
} from '../../balance/results.js';
import { FILES } from '../../runs/files.js';
import type { Glossary } from '../../runs/glossary.js';
import { cautions, differenceText, figureText } from '../common/figures.js';
import type { Findings } from '../common/page.js';
import { readResult } from '../common/read-results.js';
import { termsOf } from '../common/terms.js';
import { assignments, count, counted, named } from '../common/words.js';
import { bestOf, decide, targetRange } from './decision.js';

/** A tuning of the first release has none. */
export function readSideEffects(folder: string): Comparison | undefined {
  const isKept = existsSync(join(folder, FILES.sideEffects));
  return isKept ? readResult(folder, FILES.sideEffects, SIDE_EFFECTS) : undefined;
}

export function candidateName({ values, changes }: Pick<Candidate, 'values' | 'changes'>): string {
  return assignments(values, changes) || 'the starting point';
}

export function targetName({ targets }: TuningResult, { metric, agent }: Target): string {
  const isMixed = targets.some((other) => other.agent !== agent);
  return isMixed && agent !== null ? `${metric.title} with ${named(agent)}` : metric.title;
}

export function verdictText({ tunes }: TuningResult, verdict: Verdict): string {
  return tunes === 'rules' ? verdict : verdict === 'met' ? 'stronger' : 'not shown to be stronger';
}

export function targetFigure(
  { figures, forfeits }: Finalist,
  { metric, min, max }: Target,
  index: number,
): string {
  return figures[index]
    ? figureText(metric, figures[index], [min, max])
    : forfeits > 0
      ? 'not measured, because of forfeits'
      : 'not measured';
}

function measures(result: TuningResult, best: Finalist): string {
  const figures = result.targets.map((target, index) => {
    const gain = best.differences[index];
    const aim =
      result.tunes === 'rules'
        ? `, for a target of ${targetRange(target)}`
        : gain
          ? `, a change of ${differenceText(target.metric, gain)}`
          : '';
    return `${targetName(result, target)} ${targetFigure(best, target, index)}${aim}`;
  });
  return `On fresh deals, with ${candidateName(best)}: ${figures.join('; ')}.`;
}

function basis({ candidates, space, games, finalists, skipped }: TuningResult): string {
  const untried =
    candidates.length + skipped.length < space ? ' A better one may be among those not tried.' : '';
  return (
    `The search tried ${count(candidates.length)} of ${counted(space, 'combination')}, in ${counted(games.search, 'game')}.${untried} ` +
    `It then measured ${counted(finalists.length, 'finalist')} in ${counted(games.confirmation, 'game')} on fresh deals, so that luck in the search does not carry over.`
  );
}

/** The starting point once, and then the finalists that differ from it. */
export function confirmed({ start, finalists }: TuningResult): Finalist[] {
  return [start, ...finalists.filter(({ changes }) => changes.length > 0)];
}

export function tuningFindings(
  result: TuningResult,
  effects: Comparison | undefined,
  glossary: Glossary,
): Findings {
  const sentences = decide(result, effects);
  const rules = [...(result.tunes === 'rules' ? result.varied : []), ...Object.keys(result.rules)];
  return {
    findings: [...sentences, ...cautions(result)],
    terms: termsOf(glossary, [...new Set(rules)], sentences),
    evidence: [measures(result, bestOf(result)), basis(result)],
  };
}
