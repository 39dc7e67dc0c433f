/** How far the seats of a variant are from even, and how sure that is. */
import { seatOf } from '../../balance/metrics.js';
import type { Comparison, Figure, Metric, VariantResult } from '../../balance/results.js';
import { criticalValue, TAIL } from '../../stats/intervals.js';
import { differenceOf, figureOf } from '../common/figures.js';

export interface Seat {
  readonly metric: Metric;
  readonly figure: Figure;
  /** How far its score is above even. */
  readonly edge: number;
}

export interface Fairness {
  readonly variant: VariantResult;
  /** Or teams, in a game that has them. */
  readonly seats: readonly Seat[];
  readonly even: number;
  /** The seat furthest from even. Of two, it is the first. */
  readonly furthest: Seat;
  /** How far that is. */
  readonly gap: number;
  /** The least that the gap may really be. The seats are shown to be unequal if it is above 0. */
  readonly leastGap: number;
  /** The most that any seat may really be from even. */
  readonly mostGap: number;
  /** The share of its games that were drawn. */
  readonly draws: number | undefined;
}

/** Undefined if no game of the variant was finished. */
export function fairnessOf({ metrics }: Comparison, variant: VariantResult): Fairness | undefined {
  const scored = metrics.filter((metric) => seatOf(metric.name) >= 0 && figureOf(variant, metric));
  if (scored.length === 0) return undefined;
  const even = scored[0].even ?? (scored[0].unit === 'chips' ? 0 : 1 / scored.length);
  const seats = scored.map((metric): Seat => {
    const figure = figureOf(variant, metric) as Figure;
    return { metric, figure, edge: figure.value - even };
  });
  const isPair = seats.length <= 2;
  const [furthest] = isPair ? seats : seats.toSorted((a, b) => Math.abs(b.edge) - Math.abs(a.edge));
  const { value, low, high, deals } = furthest.figure;
  // The furthest of several is picked, so its interval is widened for their number.
  const widening = isPair ? 1 : criticalValue(deals, TAIL / seats.length) / criticalValue(deals);
  const gap = Math.abs(furthest.edge);
  return {
    variant,
    seats,
    even,
    furthest,
    gap,
    leastGap: gap - widening * (value > even ? value - low : high - value),
    mostGap: Math.max(...seats.flatMap(({ figure }) => [figure.high - even, even - figure.low])),
    draws: variant.figures.draw_rate?.value,
  };
}

export const isUneven = ({ leastGap }: Fairness): boolean => leastGap > 0;

/** The base's furthest seat is shown to move towards even, and no seat may have moved as far out as that one was. */
export function isShownFairer({ variant, seats, even }: Fairness, base: Fairness): boolean {
  const movesAgainst = (metric: Metric, side: number): boolean => {
    const difference = differenceOf(variant, metric);
    return Boolean(difference?.differs && side * difference.value < 0);
  };
  return (
    movesAgainst(base.furthest.metric, Math.sign(base.furthest.edge)) &&
    seats.every(
      ({ metric, figure }) =>
        (figure.high - even < base.leastGap || movesAgainst(metric, 1)) &&
        (even - figure.low < base.leastGap || movesAgainst(metric, -1)),
    )
  );
}
