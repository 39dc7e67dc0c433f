import { RANK_NAMES, showHand } from '../../core/cards.js';
import { Hand, handNames } from '../../core/hand.js';
import { bySeat } from '../../core/play.js';
import { At, anchorOf, handAt, type State, turnCounts } from './layout.js';
import { type Panel, panelsOf, pileOf } from './observation.js';
import type { Rules } from './rules.js';

/** `#` is a hidden panel, `(7)` a face-down 7, and `7/4` a 7 covered by a 4. */
function drawPanel({ card, faceUp, cover }: Panel): string {
  if (card === null) return '#';
  if (!faceUp) return `(${card})`;
  return cover === null ? card : `${card}/${cover}`;
}

export function draw(rules: Rules, state: State): string {
  const pile = pileOf(state);
  const mismatch = state[At.Mismatch] === 0 ? '' : '  mismatch';
  const { drawn, placed, flipped } = turnCounts(state[At.Turn]);
  const turn = `  on turn: drew ${drawn}, placed ${placed}, flipped ${flipped}`;
  const seats = bySeat(rules, (seat) => {
    const size = state[handAt(seat) + Hand.Size];
    const hand = showHand(handNames(state, handAt(seat)), size);
    const onTurn = state[At.OnTurn] === seat && state[At.Mover] >= 0 ? turn : '';
    return `${state[At.Mover] === seat ? '>' : ' '} seat ${seat}  (${size}) ${hand}${onTurn}`;
  });
  return [
    `  Inner Core  ${RANK_NAMES[state[At.Top]]}`,
    `  Outer Core  ${showHand(panelsOf(rules, state).map(drawPanel))}  anchor ${RANK_NAMES[anchorOf(state)]}${mismatch}`,
    `  pile   (${pile.length}) ${showHand(pile.map((card) => card ?? '#'))}`,
    ...seats,
  ].join('\n');
}
