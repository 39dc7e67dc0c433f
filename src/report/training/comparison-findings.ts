/** What several trainings showed. */
import {
  type ComparisonResult,
  FEWEST_SEEDS,
  type RecipeDifference,
  type SeedEstimate,
} from '../../learn/comparison-verdicts.js';
import { count, counted, fixed, listed, named, withInterval } from '../common/words.js';

export const digitsOf = ({ measure }: ComparisonResult): number => (measure === 'score' ? 3 : 4);

/** `isGap` gives it a sign, and keeps rounding from putting an end of its interval on 0. */
export function estimateText({ mean, low, high }: SeedEstimate, digits: number, isGap = false): string {
  if (mean === null) return '–';
  if (low === null || high === null) return fixed(mean, digits, isGap);
  return withInterval({ value: mean, low, high }, { digits, signed: isGap, marks: isGap ? [0] : [] });
}

/** The head and rows of a table of the recipes. */
export function recipeTable(result: ComparisonResult): { head: string[]; rows: string[][]; align: string } {
  const digits = digitsOf(result);
  const rows = result.recipes.map((each) => [
    ...[each.recipe, count(each.seeds), estimateText(each, digits)],
    each.spread === null ? '–' : fixed(each.spread, digits),
  ]);
  return {
    head: ['Recipe', 'Seeds', `Mean ${result.measure} (95%)`, 'Standard deviation'],
    rows,
    align: 'lrrr',
  };
}

function verdictText(result: ComparisonResult, gap: RecipeDifference): string {
  const { first, second, better, seeds } = gap;
  const figure = `Over ${counted(seeds, 'seed')}, the ${result.measure} of ${named(first)} minus that of ${named(second)} is ${estimateText(gap, digitsOf(result), true)}`;
  if (better !== null)
    return `${named(better)} is better than ${named(better === first ? second : first)}. ${figure}.`;
  const doubt =
    gap.low === null
      ? ' with every seed, so there is no spread to judge it by'
      : '. That does not show that they are equal, and more seeds would narrow the interval';
  return `${named(first)} and ${named(second)} cannot be told apart. ${figure}${doubt}.`;
}

function measureText({ measure, rulers }: ComparisonResult): string {
  if (measure === 'exploitability')
    return 'Each training counts once, by the exact exploitability of its last model. Lower is better.';
  if (rulers.length === 0)
    return 'No baseline has a score in every training, so there is nothing to compare them by.';
  return `Each training counts once, by its last model’s ${rulers.length > 1 ? 'mean ' : ''}score against ${listed(rulers.map(named), 20)}.`;
}

export function comparisonFindings(result: ComparisonResult): string[] {
  const { trainings, planned, recipes, differences } = result;
  if (trainings.length === 0) return [`None of the ${counted(planned, 'training')} has finished yet.`];
  const judged = differences.filter(({ verdict }) => verdict !== 'too few seeds');
  const short = recipes.filter(({ seeds }) => seeds < FEWEST_SEEDS);
  const question =
    recipes.length === 1
      ? 'how much the result depends on the seed'
      : judged.length === 0
        ? 'whether the recipes differ'
        : `how ${listed(short.map(({ recipe }) => named(recipe)))} ${short.length > 1 ? 'compare' : 'compares'} with the others`;
  const [only] = recipes;
  return [
    ...(trainings.length < planned
      ? [
          `Only ${count(trainings.length)} of ${counted(planned, 'training')} ${trainings.length > 1 ? 'have' : 'has'} finished. The figures are those so far.`,
        ]
      : []),
    ...(short.length > 0
      ? [
          `There are too few seeds to tell ${question}. That takes at least ${FEWEST_SEEDS} for each recipe, and 5 or more are better.`,
        ]
      : []),
    ...(recipes.length === 1 && only.mean !== null
      ? [
          `Over ${counted(only.seeds, 'seed')}, the mean ${result.measure} is ${estimateText(only, digitsOf(result))}.`,
        ]
      : []),
    ...judged
      .toSorted((one, other) => Number(other.better !== null) - Number(one.better !== null))
      .map((gap) => verdictText(result, gap)),
    measureText(result),
    ...(judged.length > 0 && differences.length > 1
      ? [
          `The intervals are widened so that all ${differences.length} comparisons hold together with 95% confidence.`,
        ]
      : []),
  ];
}
