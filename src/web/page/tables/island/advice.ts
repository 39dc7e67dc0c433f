import { counted, rankText } from '../../words.js';
import type { IslandProps } from './types.js';
import type { Swap } from './use-swap.js';

function effect({ facts, frame }: IslandProps, rank: string, aim: string): string {
  const preview = frame.previews[`${rank}${aim}`];
  if (!preview) return `Exchange ${rankText(rank)} for the communal ${rankText(aim.slice(1))}.`;
  const { chain, captures, stranded, scores } = preview;
  const taken = frame.observation.shore.find(({ cell }) => aim === `@${cell}`)?.rank ?? '';
  const swap = `${rankText(rank)} for the ${rankText(taken)} on ${aim.slice(1)}`;
  if (captures)
    return `${swap} captures ${chain.length}${stranded.length > 0 ? ` and strands ${stranded.length}` : ''}, scoring ${facts.rules.cascade ? 'at least ' : ''}${scores}.`;
  return chain.length < 2
    ? `${swap} makes no chain.`
    : `${swap} makes a chain of ${chain.length}, too short to capture.`;
}

export function islandAdvice(table: IslandProps, { rank, aim, needsSecondTap }: Swap): string | undefined {
  if (!table.isLive && `${rank}${aim}` === table.suggested) return undefined;
  if (rank && aim)
    return `${effect(table, rank, aim)}${table.isLive && needsSecondTap ? ' Tap again to play it.' : ''}`;
  if (!rank || !table.play) return undefined;
  const others =
    table.frame.observation.communal.length > 0 ? 'a shore card or a communal one' : 'a shore card';
  return `Your move: swap your ${rankText(rank)} with ${others}, or choose another card.`;
}

export function islandFacts({ facts, frame: { observation } }: IslandProps): string {
  const { chainNeeded, idleMoves, toMove } = observation;
  if (toMove === null) return '';
  const tide = Number(facts.rules.tide);
  const rising =
    tide > 0 && chainNeeded > 2
      ? `; the tide makes it ${chainNeeded - 1} in ${counted(tide - (idleMoves % tide), 'move')}`
      : '';
  const left = Number(facts.rules.idleLimit) - idleMoves;
  const warning = idleMoves > 0 && left <= 10;
  return `Chains need ${chainNeeded} cards${rising}.${warning ? ` The game ends after ${counted(left, 'more move')} without a capture.` : ''}`;
}
