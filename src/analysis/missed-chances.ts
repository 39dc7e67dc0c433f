/**
 * From the costs of single moves to missed chances, each of which is charged once.
 *
 * Whatever is picked for being large is too large on average. So one search picks, and another one measures, and
 * a measurement below 0 is kept. Moves that are truly equal then cost 0 on average, however noisy the agent is.
 */
import type { AnalyzedRecord, Finding } from './analysis.js';
import { leastCost } from './blunders.js';

export interface MissedChance {
  /** The decision at which missing it cost most. */
  readonly finding: Finding;
  readonly cost: number;
}

/** One seat's decisions at which the same move was the agent's choice, and was not played. */
interface Chance {
  readonly misses: Finding[];
  /** The decision at which it was played after all. */
  taken?: Finding;
}

function moveValue({ opinions }: Finding, move: string): number | undefined {
  return opinions.find((opinion) => opinion.move === move)?.value;
}

/** It need not be the choice each time, or noise between two good moves would split one chance into many. */
function isStillOpen(move: string, finding: Finding, played: string): boolean {
  if (finding.opinions[0].move === move) return true;
  return (moveValue(finding, move) ?? -Infinity) > (moveValue(finding, played) ?? Infinity);
}

function chancesOf(findings: readonly Finding[], moves: readonly string[]): Chance[] {
  const chances: Chance[] = [];
  const openBySeat: Map<string, Chance>[] = [];
  for (const finding of findings) {
    openBySeat[finding.player] ??= new Map();
    const open = openBySeat[finding.player];
    const played = moves[finding.number - 1];
    for (const [move, chance] of open) {
      if (move === played) chance.taken = finding;
      if (move === played || !isStillOpen(move, finding, played)) open.delete(move);
    }
    const better = finding.opinions[0].move;
    if (better === played) continue;
    const chance = open.get(better) ?? { misses: [] };
    if (chance.misses.push(finding) === 1) chances.push(chance);
    open.set(better, chance);
  }
  return chances;
}

/** How much of a miss's cost stands if the move was played later: as much as the move's value had fallen by then. */
function shareLost(miss: Finding, taken: Finding | undefined): number {
  if (taken === undefined) return 1;
  const [{ move, value = 0 }] = miss.opinions;
  const fall = value - (moveValue(taken, move) ?? -Infinity);
  return fall <= 0 ? 0 : fall / Math.max(fall, miss.cost ?? 0);
}

export async function missedChances({ entry, findings, costAgain }: AnalyzedRecord): Promise<MissedChance[]> {
  const charged = await Promise.all(
    chancesOf(findings, entry.record.moves).map(async ({ misses, taken }): Promise<MissedChance> => {
      const finding = misses.reduce((worst, miss) => ((miss.cost ?? 0) > (worst.cost ?? 0) ? miss : worst));
      if (misses.length === 1 && taken === undefined) return { finding, cost: finding.cost ?? 0 };
      const share = shareLost(finding, taken);
      return { finding, cost: share === 0 ? 0 : share * (await costAgain(finding)) };
    }),
  );
  return charged.filter(({ cost }) => Math.abs(cost) >= leastCost(entry.variant.game));
}
