import { counted, rankText } from '../../words.js';
import type { PlanetFrame, PlanetProps } from './types.js';

function sentence(start: string, choices: readonly (string | false)[]): string {
  return `${start} ${new Intl.ListFormat('en', { type: 'disjunction' }).format(choices.filter((choice) => choice !== false))}.`;
}

/** The legal moves, as an instruction. */
export function planetAdvice({ legal, observation: { top, anchor, mismatch } }: PlanetFrame): string {
  const may = (kind: string): boolean => legal.some((move) => move.startsWith(kind));
  if (may('wait')) return 'You hold an Alien. Play it on a rival now, or wait?';
  if (may('give')) return 'The Outer Core is complete. Give it to a rival.';
  const alien = may('alien') && 'play an Alien';
  if (mismatch)
    return sentence('A mismatch:', [
      may('cover') && `cover it with a card that fits ${rankText(anchor)}`,
      alien,
      'pick up the Outer Core',
    ]);
  return sentence('Your turn:', [
    may('draw') && 'draw',
    may('place') && `place a card that fits ${rankText(top)}`,
    may('flip') && 'flip a panel',
    alien,
    may('end') && 'end the turn',
  ]);
}

/** The card of this seat that the suggested move plays. */
export function suggestedRank({ frame, suggested }: PlanetProps, seat: number): string | undefined {
  if (frame.toMove !== seat) return undefined;
  return suggested?.startsWith('alien') ? 'A' : suggested?.split(':')[1];
}

export function handDetail({ frame, before }: PlanetProps, seat: number, isShort: boolean = false): string {
  const size = frame.observation.handSizes[seat];
  const gain = size - (before?.observation.handSizes[seat] ?? size);
  return `${isShort ? size : counted(size, 'card')}${gain > 0 ? ` (+${gain})` : ''}`;
}
