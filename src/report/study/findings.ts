/** What a balance study showed. Only a difference that `differs` counts as a change. */
import type { BalanceResult, Difference, Figure, Metric, VariantResult } from '../../balance/results.js';
import { criticalValue, TAIL } from '../../stats/intervals.js';
import { FEWEST_COMPARABLE } from '../../stats/paired.js';
import { cautions, differenceText, digitsOf, figureText } from '../common/figures.js';
import { count, counted, fixed, named, sideOf } from '../common/words.js';
import { changedMetrics, differenceOf, figureOf, variantName } from './variants.js';

const MOST_CHANGES_TOLD = 2;

function fairness(base: VariantResult, metric: Metric | undefined): string[] {
  const figure = metric && figureOf(base, metric);
  if (!figure) return [];
  const stated = `Under the base rules, the ${metric.title} is ${figureText(metric, figure)}`;
  if (metric.even === undefined) return [`${stated}.`];
  const even = Number(metric.even.toFixed(3));
  const side = sideOf(figure, metric.even);
  const verdict =
    side === 0
      ? `not shown to differ from an even ${even}`
      : `${side > 0 ? 'above' : 'below'} an even ${even}`;
  return [`${stated}: ${verdict}.`];
}

/** With three seats or more, the first can be even while others are not. */
function otherSeats(base: VariantResult, metrics: readonly Metric[]): string[] {
  const seats = metrics.filter((metric) => metric.name.endsWith('_seat_score') && figureOf(base, metric));
  if (seats.length < 3) return [];
  const figures = seats.map((metric) => figureOf(base, metric) as Figure);
  const even = seats[0].unit === 'chips' ? 0 : 1 / seats.length;
  const gaps = figures.map(({ value }) => Math.abs(value - even));
  const furthest = gaps.indexOf(Math.max(...gaps));
  const { value, low, high, deals } = figures[furthest];
  // The furthest of several is picked, so its interval is widened for their number.
  const reach =
    ((value > even ? value - low : high - value) * criticalValue(deals, TAIL / seats.length)) /
    criticalValue(deals);
  const verdict =
    gaps[furthest] > reach ? 'so the seats are not equal' : 'which among so many seats may be chance';
  return [
    `Of the ${seats.length} seats, the ${seats[furthest].title} is furthest from even, at ${figureText(seats[furthest], figures[furthest])}, ${verdict}.`,
  ];
}

/** The nearest of many estimates is flattered by luck, so it is offered as a lead and not as a finding. */
function nearestEven(result: BalanceResult, base: VariantResult, metric: Metric | undefined): string[] {
  const even = metric?.even;
  const own = metric && figureOf(base, metric);
  if (!own || even === undefined || sideOf(own, even) === 0) return [];
  const gap = (variant: VariantResult): number =>
    Math.abs((figureOf(variant, metric)?.value ?? Infinity) - even);
  const [nearest] = result.variants
    .filter((variant) => differenceOf(variant, metric)?.differs && gap(variant) < gap(base))
    .sort((a, b) => gap(a) - gap(b));
  if (!nearest) return ['No variant is shown to bring that nearer to even.'];
  const figure = figureOf(nearest, metric) as Figure;
  const caveat =
    sideOf(figure, even) === 0
      ? 'Picking the nearest flatters it, so confirm it with another seed.'
      : 'That is still not even.';
  return [
    `Of the variants that change it, ${variantName(result, nearest)} comes nearest to even, at ${figureText(metric, figure)}. ${caveat}`,
  ];
}

/** A difference in widths of its own interval, which compares across metrics. */
const clarity = ({ value, low, high }: Difference): number =>
  Math.abs(value) / (high - low || Number.EPSILON);

/** The largest change in each of the clearest metrics, from different groups since those of one group move together. */
function clearestChanges(result: BalanceResult, base: VariantResult): string[] {
  const largest = result.metrics.flatMap((metric) =>
    result.variants
      .flatMap((variant) => {
        const difference = differenceOf(variant, metric);
        return difference?.differs ? [{ metric, variant, difference }] : [];
      })
      .sort((a, b) => Math.abs(b.difference.value) - Math.abs(a.difference.value))
      .slice(0, 1),
  );
  return largest
    .sort((a, b) => clarity(b.difference) - clarity(a.difference))
    .filter(
      ({ metric }, index, all) => all.findIndex((other) => other.metric.group === metric.group) === index,
    )
    .slice(0, MOST_CHANGES_TOLD)
    .map(({ metric, variant, difference }, rank) => {
      const [from, to] = [base, variant].map((each) => figureOf(each, metric)?.value ?? Number.NaN);
      const digits = digitsOf(metric, Math.max(Math.abs(from), Math.abs(to)));
      return `${rank === 0 ? 'The clearest change' : 'Another'} is in ${metric.title}: ${fixed(from, digits)} under the base rules and ${fixed(to, digits)} with ${variantName(result, variant)}, a change of ${differenceText(metric, difference)}.`;
    });
}

function headline(result: BalanceResult, others: readonly VariantResult[]): string {
  if (others.length === 0) return 'This study measures one set of rules, so it compares nothing.';
  if (result.comparisons === 0)
    return `Nothing was compared, because that takes at least ${FEWEST_COMPARABLE} finished deals of each variant.`;
  const changed = others.filter((variant) => changedMetrics(result, variant).length > 0);
  if (changed.length === 0)
    return 'No variant is shown to differ from the base rules in any metric. Small changes may need more games to show.';
  const metrics = new Set(changed.flatMap((variant) => changedMetrics(result, variant))).size;
  const extent = `${metrics} of the ${counted(result.metrics.length, 'metric')}`;
  if (changed.length === 1) {
    const only = others.length > 1 ? `Of ${count(others.length)} variants, only ` : 'The variant ';
    return `${only}${variantName(result, changed[0])} is shown to differ from the base rules, in ${extent}.`;
  }
  const all = others.length === 2 ? 'Both' : `All ${count(others.length)}`;
  const share =
    changed.length === others.length ? all : `${count(changed.length)} of the ${count(others.length)}`;
  return `${share} variants differ from the base rules. Together they change ${extent}.`;
}

function basis({ agent, variants, comparisons }: BalanceResult): string {
  const games = variants.map((variant) => variant.games).sort((a, b) => a - b);
  const range = [...new Set([games[0], games.at(-1) as number])].map(count).join(' to ');
  const played = `This rests on ${range} ${range === '1' ? 'game' : 'games'}${variants.length > 1 ? ' a variant' : ''} of ${named(agent)} against itself, and other players may find otherwise.`;
  if (comparisons < 2) return played;
  return `${played} The intervals of the ${counted(comparisons, 'difference')} are widened to hold all together with 95% confidence.`;
}

export function studyFindings(result: BalanceResult): string[] {
  const base = result.variants.find((variant) => variant.base);
  const others = result.variants.filter((variant) => !variant.base);
  const seatScore = result.metrics.find(({ group }) => group === 'fairness');
  const opening = [headline(result, others), ...(base ? fairness(base, seatScore) : [])];
  return [
    ...(others.length > 0 ? opening : opening.reverse()),
    ...(base ? otherSeats(base, result.metrics) : []),
    ...(base && others.length > 0 ? nearestEven(result, base, seatScore) : []),
    ...(base ? clearestChanges(result, base) : []),
    basis(result),
    ...cautions(result),
  ];
}
