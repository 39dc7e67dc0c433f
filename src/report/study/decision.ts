/** Which change a study speaks for, and what it costs, in words that need no statistics. */
import { changesIn } from '../../balance/ranges.js';
import type { BalanceResult, VariantResult } from '../../balance/results.js';
import { FEWEST_COMPARABLE } from '../../stats/paired.js';
import { changeText, movement, plainFigure, sideEffects, sideName } from '../common/changes.js';
import { capitalised, counted, listed, percent } from '../common/words.js';
import { type Fairness, fairnessOf, isShownFairer, isUneven, type Seat } from './fairness.js';
import { changedMetrics, variantName } from './variants.js';

/** Seats are called about even only if none can be further from it than this share of the wins. */
const NEAR_EVEN = 0.05;
const MOST_VARIANTS_TOLD = 3;

export interface Decision {
  readonly sentences: readonly string[];
  /** The variant that it speaks for. */
  readonly pick?: Fairness;
  /** Whether more games could settle what these leave open. */
  readonly isOpen: boolean;
}

const inChips = ({ furthest }: Fairness): boolean => furthest.metric.unit === 'chips';

function evenText({ even, seats }: Fairness, hasDraws: boolean): string {
  if (even === 0) return 'where 0 is even';
  const draws = seats.length > 2 ? 'a shared win is split' : 'a draw counts as half a win';
  return `where ${percent(even)} is even${hasDraws ? ` and ${draws}` : ''}`;
}

/** Such as `the first player wins 61% of games`. */
function result(fairness: Fairness, { metric, figure }: Seat = fairness.furthest): string {
  const shown = plainFigure(metric, figure.value, [fairness.even]);
  if (inChips(fairness)) return `${sideName(metric)} averages ${shown} chips a game`;
  return `${sideName(metric)} ${fairness.draws === 0 ? `wins ${shown} of games` : `scores ${shown}`}`;
}

/** What the rules as they are do for the seats. */
function standing(base: Fairness): { verdict: string; figure: string; isOpen: boolean } {
  const figure = `${capitalised(result(base))}, ${evenText(base, base.draws !== 0)}.`;
  const { furthest, seats } = base;
  if (isUneven(base)) {
    const side = sideName(furthest.metric);
    const verdict =
      furthest.edge > 0
        ? `The rules favour ${side}.`
        : seats.length === 2
          ? `The rules favour ${sideName(seats[1].metric)}.`
          : `The rules put ${side} at a disadvantage.`;
    return { verdict, figure, isOpen: false };
  }
  if (inChips(base)) return { verdict: 'These games show no advantage for any seat.', figure, isOpen: true };
  return base.mostGap <= NEAR_EVEN
    ? { verdict: 'The seats are about even.', figure, isOpen: false }
    : { verdict: 'These games are too few to tell whether the seats are even.', figure, isOpen: true };
}

/** A game that is mostly drawn is even, but no designer wants it for that. */
const isMostlyDrawn = ({ draws = 0 }: Fairness, base: Fairness): boolean =>
  draws > Math.max(0.5, base.draws ?? 0);

function recommendation(
  study: BalanceResult,
  base: Fairness,
  [pick, ...others]: readonly Fairness[],
): Decision {
  const change = changeText(base.variant.values, pick.variant.values);
  const isShown = isShownFairer(pick, base);
  const hasDraws = base.draws !== 0 || pick.draws !== 0;
  const { metric, figure } = base.furthest;
  const after = pick.seats.find((seat) => seat.metric === metric) as Seat;
  const moved = `${movement(metric, figure.value, after.figure.value, hasDraws, [base.even])}, ${evenText(base, hasDraws)}.`;
  const rest =
    pick.furthest === after ? [] : [`The seat then furthest from even is another: ${result(pick)}.`];
  const rivals = others.filter((other) => !isUneven(other)).map(({ variant }) => variantName(study, variant));
  const doubt = [
    ...(isShown
      ? []
      : [`With ${counted(pick.variant.games, 'game')} a variant, that gain could still be luck.`]),
    ...(isUneven(pick) ? ['That is still not even, so try other values too.'] : []),
    ...(rivals.length > 0
      ? [
          `The seats may also be even with ${rivals.slice(0, MOST_VARIANTS_TOLD).join(' or with ')}${rivals.length > MOST_VARIANTS_TOLD ? ', among others' : ''}.`,
        ]
      : []),
  ];
  const effects = sideEffects(study, pick.variant, [metric.name]);
  return {
    pick,
    isOpen: !isShown,
    sentences: [
      isShown
        ? `To make the game fairer, change ${change}.`
        : `The fairest variant changes ${change}, but more games are needed to be sure of it.`,
      [moved, ...rest, ...doubt].join(' '),
      effects.length > 0
        ? `What else changes: ${effects.join(' ')}`
        : 'These games show no other effect of the change.',
    ],
  };
}

/** With no change to speak for, what the simplest variants that change anything do. */
function tour(study: BalanceResult, base: VariantResult): string[] {
  const changed = study.variants
    .map((variant) => ({
      variant,
      rules: changesIn(variant.values, base.values).length,
      metrics: changedMetrics(study, variant).length,
    }))
    .filter(({ metrics }) => metrics > 0)
    .sort((a, b) => a.rules - b.rules || b.metrics - a.metrics);
  if (changed.length === 0)
    return ['No variant is shown to change the game at all. Small changes may need more games to show.'];
  const told = changed.slice(0, MOST_VARIANTS_TOLD).map(({ variant }) => {
    const fairness = fairnessOf(study, variant);
    const seats =
      fairness && isUneven(fairness)
        ? [`The seats are not even: ${result(fairness)}, ${evenText(fairness, fairness.draws !== 0)}.`]
        : [];
    const effects = sideEffects(study, variant, seats.length > 0 ? ['first_seat_score'] : []);
    return `If you change ${changeText(base.values, variant.values)}: ${[...seats, ...effects].join(' ')}`;
  });
  const untold = changed.length - told.length;
  return [
    ...told,
    ...(untold > 0
      ? [`${counted(untold, 'more variant changes', 'more variants change')} the game too.`]
      : []),
  ];
}

export function decide(study: BalanceResult): Decision {
  const baseRules = study.variants.find((variant) => variant.base);
  const base = baseRules && fairnessOf(study, baseRules);
  if (!base)
    return {
      sentences: ['No game under the base rules was finished, so nothing can be compared.'],
      isOpen: false,
    };
  const { verdict, figure, isOpen } = standing(base);
  if (study.variants.length === 1)
    return {
      sentences: [verdict, figure, 'This study measures one set of rules. To compare others, add --vary.'],
      isOpen,
    };
  if (study.comparisons === 0) {
    const tooFew = `Nothing was compared, because that takes at least ${FEWEST_COMPARABLE} finished deals of each variant.`;
    return { sentences: [tooFew, figure], isOpen: true };
  }
  if (!isUneven(base)) {
    const headline = isOpen ? verdict : 'No change is needed for fairness: the seats are about even.';
    return { sentences: [headline, figure, ...tour(study, base.variant)], isOpen };
  }
  // A table of another size is another game, and no remedy for this one.
  const nearer = study.variants
    .flatMap((variant) => fairnessOf(study, variant) ?? [])
    .filter(({ seats, gap }) => seats.length === base.seats.length && gap < base.gap)
    .sort((a, b) => a.gap - b.gap);
  const playable = nearer.filter((each) => !isMostlyDrawn(each, base));
  const drawn = nearer.slice(0, playable.length > 0 ? nearer.indexOf(playable[0]) : undefined);
  const passedOver =
    drawn.length > 0
      ? [
          `Nearer to even, but only with most games drawn: ${listed(drawn.map(({ variant }) => `(${variantName(study, variant)})`))}.`,
        ]
      : [];
  if (playable.length === 0) {
    const headline = `${verdict.slice(0, -1)}, and no change that was tried is shown to make the game fairer.`;
    return { sentences: [headline, figure, ...passedOver, ...tour(study, base.variant)], isOpen: false };
  }
  const decision = recommendation(study, base, playable);
  return { ...decision, sentences: [...decision.sentences, ...passedOver] };
}
