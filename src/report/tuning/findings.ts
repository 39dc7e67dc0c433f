/** What a tuning showed. Only the figures from fresh deals count: the search's own are flattered. */
import type { Candidate, Finalist, Target, TuningResult, Verdict } from '../../balance/results.js';
import { cautions, differenceText, figureText } from '../common/figures.js';
import { assignments, count, counted, listed, named } from '../common/words.js';

const MOST_TARGETS_TOLD = 3;

export function candidateName({ values, changes }: Pick<Candidate, 'values' | 'changes'>): string {
  return assignments(values, changes) || 'the starting point';
}

export function targetName({ targets }: TuningResult, { metric, agent }: Target): string {
  const isMixed = targets.some((other) => other.agent !== agent);
  return isMixed && agent !== null ? `${metric.title} with ${named(agent)}` : metric.title;
}

export function targetRange({ min, max }: Target): string {
  if (min === null) return max === null ? 'as high as it can be' : `at most ${max}`;
  return max === null ? `at least ${min}` : `${min} to ${max}`;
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

/** Of many targets, only those that are not met: the rest are in the tables. */
function measures(result: TuningResult, finalist: Finalist): string {
  const { targets } = result;
  const figures = targets.flatMap((target, index) =>
    targets.length > MOST_TARGETS_TOLD && finalist.verdicts[index] === 'met'
      ? []
      : [
          `${targetName(result, target)} ${targetFigure(finalist, target, index)}, for a target of ${targetRange(target)}`,
        ],
  );
  const untold = targets.length - figures.length;
  return `On fresh deals: ${[...figures, ...(untold > 0 ? [`${counted(untold, 'target is', 'targets are')} met`] : [])].join('; ')}.`;
}

function targetsWith(result: TuningResult, { verdicts }: Finalist, ...wanted: Verdict[]): string {
  const chosen = result.targets.filter((_, index) => wanted.includes(verdicts[index]));
  return listed(chosen.map((target) => targetName(result, target)));
}

function startStanding(result: TuningResult): string {
  const { start } = result;
  return {
    met: 'The starting rules already meet every target, so no change is needed for them.',
    likely:
      'The starting rules may meet every target already: their estimates are inside, though not every interval is.',
    unlikely: `The starting rules seem to miss on ${targetsWith(result, start, 'unlikely')}, though that is not certain.`,
    missed: `The starting rules miss on ${targetsWith(result, start, 'missed')}.`,
  }[start.verdict];
}

function ruleFindings(result: TuningResult, best: Finalist): string[] {
  const name = candidateName(best);
  const subject = best.changes.length > 0 ? `The variant ${name}` : 'The starting point';
  const headline = {
    met: `${subject} meets every target, with the whole of each interval inside.`,
    likely: `${subject} may meet every target, but that is not confirmed: the interval for ${targetsWith(result, best, 'likely')} reaches outside.`,
    unlikely: `No variant is shown to meet the targets. The best found, ${name}, seems to miss on ${targetsWith(result, best, 'unlikely')}.`,
    missed: `No variant is shown to meet the targets. The best found, ${name}, misses on ${targetsWith(result, best, 'missed')}.`,
  }[best.verdict];
  const alsoMet = result.finalists.filter(
    (finalist) => finalist !== best && finalist.changes.length > 0 && finalist.verdict === 'met',
  );
  return [
    headline,
    measures(result, best),
    ...(alsoMet.length > 0
      ? [`${counted(alsoMet.length, 'other finalist meets', 'other finalists meet')} them too.`]
      : []),
    ...(best.changes.length > 0 ? [startStanding(result)] : []),
  ];
}

function optionFindings(result: TuningResult, best: Finalist): string[] {
  const [target] = result.targets;
  const [gain] = best.differences;
  const agent = named(result.agent);
  const scored = `scored ${targetFigure(best, target, 0)}${result.against === null ? '' : ` against ${named(result.against)}`}`;
  const nothing = `No options are shown to make ${agent} stronger than those it started with.`;
  if (best.changes.length === 0) return [nothing, `On fresh deals the starting options ${scored}.`];
  const name = candidateName(best);
  const compared = `and the starting options ${targetFigure(result.start, target, 0)}: a difference of ${differenceText(target.metric, gain)}`;
  if (gain?.differs && gain.value > 0)
    return [
      `With ${name}, ${agent} is stronger than with its starting options.`,
      `On fresh deals it ${scored}, ${compared}.`,
    ];
  return [nothing, `On fresh deals the best found, ${name}, ${scored}, ${compared}.`];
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

/** One that is confirmed goes before one that only looks better, and no change before a change that does no more. */
function bestOf({ tunes, start, finalists }: TuningResult): Finalist {
  const contenders = tunes === 'rules' ? [start, ...finalists] : finalists;
  const judged = (wanted: Verdict): Finalist | undefined =>
    contenders.find(({ verdict }) => verdict === wanted);
  return judged('met') ?? (tunes === 'rules' ? judged('likely') : undefined) ?? finalists[0] ?? start;
}

export function tuningFindings(result: TuningResult): string[] {
  const best = bestOf(result);
  return [
    ...(result.tunes === 'rules' ? ruleFindings(result, best) : optionFindings(result, best)),
    basis(result),
    ...cautions(result),
  ];
}
