import type { HowToPlay } from '../../core/commentary.js';
import { counted } from '../../core/words.js';
import type { Rules } from './rules.js';

export function howToPlay(rules: Rules): HowToPlay {
  const { communal, chainLength, wrap, allowEqual, strandedScore, cascade, idleLimit, komi, tide } = rules;
  const chain = [...'3456789'].slice(0, chainLength);
  const lines = [
    `The face-up cards round the island are its shore. On your turn, swap a card of your hand with a shore card${communal > 0 ? ' or a communal card' : ''}, or pass.`,
    `Neighbours on the shore link if their ranks are one apart${allowEqual ? ' or equal' : ''}. K and A ${wrap ? 'link too' : 'do not link'}. A chain is a run of linked cards.`,
    `If the card that you put on the shore is in a chain of ${chainLength} or more, you capture the chain, and the cards behind it turn face up.`,
    `Cards that a capture cuts off from the island are stranded, and ${strandedScore ? 'score for you too' : 'sink without scoring'}.`,
    cascade &&
      `A capture sets off a cascade: you also take every chain of ${chainLength} or more on the new shore.`,
    tide > 0 &&
      `The tide: after every ${counted(tide, 'move')} without a capture, a chain needs one card fewer, down to 2. A capture restores it to ${chainLength}.`,
    rules.openHands && 'Both hands are face up.',
  ];
  return {
    goal: `Take more cards than your rival. Each is a point.${komi === 0 ? '' : ` The second player starts with ${komi}.`}`,
    rules: lines.filter((line) => line !== false),
    ending: `The game ends when no face-down card is left, after two passes in a row, or after ${idleLimit} moves without a capture.`,
    examples: [
      { cards: ['Q', ...chain.with(1, 'J')], marked: 2, caption: 'Swap a 4 from your hand for this J…' },
      { cards: ['Q', ...chain], marked: 2, caption: `…and you capture the chain from 3 to ${chain.at(-1)}.` },
    ],
  };
}
