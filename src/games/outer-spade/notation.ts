import { parseCard, RANK_NAMES } from '../../core/cards.js';
import type { Move } from '../../core/game.js';
import { Kind } from './layout.js';

/** In the order of their codes. */
export const KINDS = ['wait', 'end', 'draw', 'place', 'flip', 'cover', 'take', 'alien', 'give'];

export function formatMove(move: Move): string {
  const kind = move & Kind.Mask;
  const name = KINDS[kind >> 4];
  const argument = move & Kind.ArgumentMask;
  if (kind === Kind.Place || kind === Kind.Cover) return `${name}:${RANK_NAMES[argument]}`;
  return kind >= Kind.Alien ? `${name}>${argument}` : name;
}

export function parseMove(text: string): Move | undefined {
  const [, name = '', argument] = /^([a-z]+)(?:[\s:>]+(\S+))?$/.exec(text.trim().toLowerCase()) ?? [];
  const kind = KINDS.indexOf(name) << 4;
  if (kind < 0) return undefined;
  if (kind === Kind.Place || kind === Kind.Cover) {
    const rank = parseCard(argument ?? '');
    return rank === undefined ? undefined : kind | rank;
  }
  if (kind >= Kind.Alien) return /^\d$/.test(argument ?? '') ? kind | Number(argument) : undefined;
  return argument === undefined ? kind : undefined;
}
