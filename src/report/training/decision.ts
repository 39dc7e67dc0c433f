/** How much the network improved and whether to go on, in words that need no statistics. */
import { count, fixed, listed, named, percent, sideOf } from '../common/words.js';
import { type Change, changesBetween, exploitabilityAt, type Trend, winsChallenge } from './progress.js';
import type { Moment, Training } from './read.js';

export const TRENDS: Readonly<Record<Trend, string>> = {
  improving: 'It was still improving in the second half of the run, so more training should help.',
  'levelled off':
    'It has levelled off: the second half of the run shows no further gain. More of the same training is unlikely to help much.',
  'nearly perfect': 'Almost nothing is left to exploit, so more training can gain little.',
  unknown: 'The run was too short, or its evaluations too small, to tell whether it is still improving.',
};

function changeText({ even }: Training, { ruler, from, to }: Change): string {
  const [before, after] =
    even === 0.5
      ? [percent(from, [to]), percent(to, [from])]
      : [from, to].map((each) => fixed(each, 2, even === 0));
  const moved =
    from === to ? `stayed at ${after}` : `${to > from ? 'rose' : 'fell'} from ${before} to ${after}`;
  return `its ${even === 0 ? 'chips a game' : 'score'} against ${named(ruler)} ${moved}`;
}

function exactGain({ even }: Training, from: number, to: number, since: string): string {
  const [scale, unit] = even === 0.5 ? [100, ' percentage points'] : [1, even === 0 ? ' chips a game' : ''];
  const [before, after] = [from, to].map((each) => Number((scale * each).toPrecision(2)));
  const edge = 'the edge that a perfect opponent has over it';
  if (before === after) return `The network has not improved${since}: ${edge} is still ${after}${unit}.`;
  const [verdict, moved] = to < from ? ['improved', 'fell'] : ['got worse', 'rose'];
  return `The network ${verdict}${since}: ${edge} ${moved} from ${before} to ${after}${unit}.`;
}

/** From the first of `evaluations` to the last. */
export function gain(run: Training, evaluations: readonly Moment[]): string {
  const [first, last] = [evaluations[0], evaluations.at(-1) as Moment];
  // A run of the first release was not evaluated at its start.
  const since = first.update > 0 ? ` after update ${count(first.update)}` : '';
  const beatsStart = winsChallenge(run, evaluations);
  const beaten = 'The network improved: it came to beat the one that the run began with.';
  if (first === last)
    return beatsStart ? beaten : 'One evaluation is too few to tell how much the network improved.';
  const [from, to] = [first, last].map(exploitabilityAt);
  if (from !== undefined && to !== undefined) return exactGain(run, from, to, since);
  const changes = changesBetween(first, last);
  const [best, worst] = [changes[0], changes.at(-1) as Change];
  if (best?.side > 0)
    return worst.side < 0
      ? `The network changed both ways${since}: ${changeText(run, best)}, but ${changeText(run, worst)}.`
      : `The network improved${since}: ${changeText(run, best)}.`;
  if (worst?.side < 0) return `The network got worse${since}: ${changeText(run, worst)}.`;
  if (beatsStart) return beaten;
  const doubt = best && best.from !== best.to ? ', which could be luck' : '';
  return `The network is not shown to have improved${since}${best ? `: ${changeText(run, best)}${doubt}` : ''}.`;
}

/** Where the last model stands. One near an equilibrium need not beat a weak agent, so only what is shown is told. */
export function standing({ even }: Training, last: Moment): string[] {
  if (even === undefined) return [];
  const [beaten, open, lost] = [1, 0, -1].map((side) =>
    [...last.scores].filter(([, score]) => sideOf(score, even) === side).map(([ruler]) => named(ruler)),
  );
  const isExact = exploitabilityAt(last) !== undefined;
  const record = [
    ...(beaten.length > 0 ? [`It beats ${listed(beaten)}.`] : []),
    ...(lost.length > 0 ? [`It loses to ${listed(lost)}.`] : []),
    ...(open.length > 0 && !isExact ? [`The games are too few to tell it from ${listed(open)}.`] : []),
    ...(even > 0 && last.scores.size > 0 && !isExact
      ? ['A score of 50% is even, and a draw counts as half a win.']
      : []),
  ];
  return record.length > 0 ? [record.join(' ')] : [];
}
