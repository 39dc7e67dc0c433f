// Small studies and tunings for the tests, and folders that hold them.
import { at, write } from '../test-harness.mjs';

export const SEAT = {
  name: 'first_seat_score',
  title: "first seat's score",
  unit: 'share',
  group: 'fairness',
  even: 0.5,
};

const around = (value, reach) => ({ value, low: value - reach, high: value + reach });
const figure = (value) => ({ ...around(value, 0.02), deals: 1000 });
const difference = (value, reach) => ({ ...around(value, reach), differs: Math.abs(value) > reach });
const COMMON = { format: 1, game: 'duel', agent: 'greedy', seed: 1, rules: {}, skipped: [], warnings: [] };

/** Each variant is its rules and its first seat's score. The first is the base. */
export function study(variants, reach = 0.03, more = {}) {
  const [[rules, base]] = variants;
  return {
    ...COMMON,
    varied: Object.keys(rules),
    metrics: [SEAT],
    comparisons: variants.length - 1,
    variants: variants.map(([values, score], index) => ({
      values,
      base: index === 0,
      games: 1000,
      forfeits: 0,
      figures: { [SEAT.name]: figure(score) },
      differences: index === 0 ? {} : { [SEAT.name]: difference(score - base, reach) },
    })),
    ...more,
  };
}

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];
export const DRAWS = { name: 'draw_rate', title: 'draw rate', unit: 'share', group: 'fairness' };
export const LENGTH = { name: 'mean_moves', title: 'moves a game', unit: 'mean', group: 'length' };

/** Each variant is its rules, each seat's score, its draw rate and its length. The first is the base. */
export function seatedStudy(variants, seat = {}) {
  const [[rules, scores]] = variants;
  const seats = scores.map((_, at) => ({
    ...SEAT,
    name: `${ORDINALS[at]}_seat_score`,
    title: `${ORDINALS[at]} seat's score`,
    even: 1 / scores.length,
    ...seat,
  }));
  const metrics = [...seats, DRAWS, LENGTH];
  const all = variants.map(([, bySeat, draws = 0, moves = 40]) => [...bySeat, draws, moves]);
  const byMetric = (each) => Object.fromEntries(metrics.map(({ name }, at) => [name, each(at)]));
  return {
    ...COMMON,
    varied: Object.keys(rules),
    metrics,
    comparisons: (variants.length - 1) * metrics.length,
    variants: variants.map(([values], index) => ({
      values,
      base: index === 0,
      games: 1000,
      forfeits: 0,
      figures: byMetric((at) => figure(all[index][at])),
      differences: index === 0 ? {} : byMetric((at) => difference(all[index][at] - all[0][at], 0.03)),
    })),
  };
}

/** Each entry is its values, score and verdict. The first is the starting point. */
export function tuning(entries, more = {}) {
  const [start, ...finalists] = entries.map(([values, score, verdict], index) => ({
    values,
    changes: index === 0 ? [] : Object.keys(values),
    games: 1000,
    forfeits: 0,
    figures: [figure(score)],
    differences: [index === 0 ? null : difference(score - entries[0][1], 0.03)],
    verdicts: [verdict],
    verdict,
  }));
  return {
    ...COMMON,
    tunes: 'rules',
    against: null,
    varied: Object.keys(start.values),
    targets: [{ metric: SEAT, agent: 'greedy', min: 0.45, max: 0.55, weight: 1 }],
    space: 10,
    games: { search: 2000, confirmation: 2000 },
    rounds: [{ candidates: 2, deals: 1000 }],
    candidates: [start, ...finalists].map((each, loss) => ({
      ...each,
      loss,
      estimates: [each.figures[0].value],
    })),
    start,
    finalists,
    ...more,
  };
}

export function folderOf(name, result) {
  const [kind, file] = result.tunes ? ['tuning', 'tuning.json'] : ['balance', 'study.json'];
  write(`${name}/run.json`, JSON.stringify({ format: 1, kind }));
  write(`${name}/${file}`, JSON.stringify(result));
  return at(name);
}
