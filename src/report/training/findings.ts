/** What a training run showed. */
import { duration } from '../../core/words.js';
import type { Budget } from '../../learn/settings.js';
import type { Interval } from '../../stats/intervals.js';
import { count, counted, listed, named, sideOf, withInterval } from '../common/words.js';
import { isEvaluated, type Moment, type Training } from './read.js';

/** The last row is timed before its evaluation, and evaluations take up to a fifth of a budget in time. */
const SHARE_BEFORE_LAST_ROW = 0.8;

export function scoreText(score: Interval, even: number | undefined): string {
  return withInterval(score, { digits: 3, signed: even === 0, marks: [even] });
}

export function budgetText({ manifest: { budget } }: { manifest: { budget: Budget } }): string {
  return 'updates' in budget ? counted(budget.updates, 'update') : duration(60 * budget.minutes);
}

function isCutShort({ manifest: { budget } }: Training, last: Moment): boolean {
  if (last.challenge === undefined) return true;
  return 'updates' in budget
    ? last.update < budget.updates
    : last.seconds < SHARE_BEFORE_LAST_ROW * 60 * budget.minutes;
}

function strength({ even }: Training, { scores, update }: Moment): string[] {
  const subject = `The model of update ${count(update)}`;
  if (scores.size === 0) return [`${subject} has no score against any ruler.`];
  const figures = [...scores].map(([ruler, score]) => `${scoreText(score, even)} against ${named(ruler)}`);
  if (even === undefined) return [`${subject} scored ${listed(figures, 6)}.`];
  const [beaten, open, lost] = [1, 0, -1].map((side) =>
    [...scores].filter(([, score]) => sideOf(score, even) === side).map(([ruler]) => named(ruler)),
  );
  const record = [
    ...(beaten.length > 0 ? [`is stronger than ${listed(beaten)}`] : []),
    ...(lost.length > 0 ? [`is weaker than ${listed(lost)}`] : []),
    ...(open.length > 0 ? [`cannot be told apart from ${listed(open)}`] : []),
  ];
  return [
    `${subject} ${record.join('; it ')}.`,
    `${even === 0 ? 'In chips a game, it' : 'It'} scored ${listed(figures, 6)}, where ${even} is even.`,
  ];
}

/** Whether the run chose its best model by exact exploitability. */
export function isExact(evaluations: readonly Moment[]): boolean {
  return evaluations.some(({ gauges }) => gauges.has('exploitability'));
}

function progress(evaluations: readonly Moment[], { bestUpdate }: Moment, from: string | null): string {
  if (isExact(evaluations)) {
    const least = evaluations.find(({ update }) => update === bestUpdate)?.gauges.get('exploitability');
    const figure = least === undefined ? '' : `, at ${least.toPrecision(3)}`;
    return `best/ holds the model of update ${count(bestUpdate)}, which is the least exploitable${figure}.`;
  }
  if (bestUpdate === 0)
    return 'No model proved stronger than the one that the run began with, so best/ still holds that.';
  const won = new Set(evaluations.map((each) => each.bestUpdate).filter((update) => update > 0)).size;
  const later = evaluations.some(({ update }) => update > bestUpdate)
    ? ' No later model proved stronger than it.'
    : '';
  return (
    `A model proved stronger than the best before it at ${won} of ${counted(evaluations.filter(({ update }) => update > 0).length, 'evaluation')}, ` +
    `and best/ holds that of update ${count(bestUpdate)}.${later} A model that is no stronger passes about 1 time in 40. ` +
    `The first to be beaten is the model that the run began with${from === null ? ', which has random weights' : ''}.`
  );
}

function opponents({ manifest: { against, recipe } }: Training): string {
  const others = [against ?? []].flat().map((name) => named(name));
  return others.length === 0
    ? 'of self-play'
    : `against ${listed(recipe.selfPlay > 0 ? ['itself', ...others] : others)}`;
}

export function trainingFindings(run: Training): string[] {
  const last = run.moments.at(-1) as Moment;
  const evaluations = run.moments.filter(isEvaluated);
  const latest = evaluations.at(-1);
  const unscored = run.manifest.rulers.filter(({ name }) => latest && !latest.scores.has(name));
  return [
    ...(isCutShort(run, last)
      ? [`This run has not finished its budget of ${budgetText(run)}. The figures are those so far.`]
      : []),
    ...(latest
      ? [...strength(run, latest), progress(evaluations, last, run.manifest.from)]
      : ['No model has been evaluated yet, so its strength is unknown.']),
    ...(unscored.length > 0
      ? [`The last evaluation has no score against ${listed(unscored.map(({ name }) => named(name)))}.`]
      : []),
    `It learned from ${counted(last.games, 'game')} ${opponents(run)}, in ${counted(last.update, 'update')} and ${duration(last.seconds)}.`,
  ];
}
