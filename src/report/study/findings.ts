/** What a balance study showed. Only a difference that `differs` counts as a change. */
import type { BalanceResult } from '../../balance/results.js';
import { shellPath } from '../../io/shell.js';
import type { Glossary } from '../../runs/glossary.js';
import { cautions, differenceOf, differenceText, figureText } from '../common/figures.js';
import type { Findings } from '../common/page.js';
import { termsOf } from '../common/terms.js';
import { count, counted, moreGames, named } from '../common/words.js';
import { decide } from './decision.js';
import { type Fairness, fairnessOf, isUneven } from './fairness.js';
import { changedMetrics, variantName } from './variants.js';

function seatEvidence(fairness: Fairness): string {
  const { furthest, seats, even } = fairness;
  const which = seats.length > 2 ? `, the furthest from even of ${seats.length},` : '';
  const verdict = isUneven(fairness) ? (furthest.edge > 0 ? 'above' : 'below') : 'not shown to differ from';
  return `the ${furthest.metric.title}${which} is ${figureText(furthest.metric, furthest.figure)}: ${verdict} an even ${Number(even.toFixed(3))}.`;
}

function pickEvidence(result: BalanceResult, { furthest: { metric } }: Fairness, pick: Fairness): string[] {
  const difference = differenceOf(pick.variant, metric);
  const change = `The ${metric.title} changes by ${differenceText(metric, difference)}, which ${difference?.differs ? 'leaves out' : 'includes'} 0.`;
  return [
    `With ${variantName(result, pick.variant)}, ${seatEvidence(pick)}${difference ? ` ${change}` : ''}`,
    ...(result.variants.length > 2
      ? ['The fairest of several variants is flattered by luck, so confirm it with another seed.']
      : []),
  ];
}

function extent(result: BalanceResult): string[] {
  const { variants, metrics, comparisons } = result;
  if (comparisons === 0) return [];
  const changed = variants
    .map((variant) => changedMetrics(result, variant))
    .filter(({ length }) => length > 0);
  const widened = ` The intervals of the ${counted(comparisons, 'difference')} are widened to hold all together with 95% confidence.`;
  return [
    `A change from the base rules is shown for ${count(changed.length)} of ${counted(variants.length - 1, 'variant')}, in ${new Set(changed.flat()).size} of ${counted(metrics.length, 'metric')}.${comparisons > 1 ? widened : ''}`,
  ];
}

function basis({ agent, variants }: BalanceResult): string {
  const games = variants.map((variant) => variant.games).sort((a, b) => a - b);
  const range = [...new Set([games[0], games.at(-1) as number])].map(count).join(' to ');
  return `This rests on ${range} ${range === '1' ? 'game' : 'games'}${variants.length > 1 ? ' a variant' : ''} of ${named(agent)} against itself, and other players may find otherwise.`;
}

export function studyFindings(result: BalanceResult, folder: string, glossary: Glossary): Findings {
  const { sentences, pick, isOpen } = decide(result);
  const baseRules = result.variants.find((variant) => variant.base);
  const base = baseRules && fairnessOf(result, baseRules);
  const played = Math.max(...result.variants.map(({ games, forfeits }) => games + forfeits));
  const command = `deckhand balance --resume --out ${shellPath(folder)} --games ${moreGames(played)}`;
  return {
    findings: [...sentences, basis(result), ...cautions(result)],
    next: isOpen ? { purpose: 'To play more games', command } : undefined,
    terms: termsOf(glossary, [...new Set([...result.varied, ...Object.keys(result.rules)])], sentences),
    evidence: [
      ...(base ? [`Under the base rules, ${seatEvidence(base)}`] : []),
      ...(base && pick ? pickEvidence(result, base, pick) : []),
      ...extent(result),
    ],
  };
}
