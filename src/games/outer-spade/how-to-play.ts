import type { HowToPlay } from '../../core/commentary.js';
import { counted } from '../../core/words.js';
import type { Rules } from './rules.js';

export function howToPlay(rules: Rules): HowToPlay {
  const { panels, maxPlace, flipLimit, aliens, alienTiming, wrap, allowEqual, mustPlace, idleRounds } = rules;
  const lines = [
    `Two cards fit if their ranks are one apart${allowEqual ? ' or equal' : ''}. K and 2 ${wrap ? 'fit too' : 'do not fit'}.${aliens > 0 ? ' An ace fits nothing.' : ''}`,
    `On your turn you may draw a card, and then place up to ${counted(maxPlace, 'card')} on the Inner Core in the middle. Each must fit the top card.${mustPlace ? ' You cannot end your turn while you can place.' : ''}`,
    `The Outer Core is the ring of ${panels} face-down panels. After placing, you may flip ${flipLimit === 'placed' ? 'one for each card that you placed' : `up to ${panels}`}. Each must fit the anchor: the panel before it, or for the first the Inner Core.`,
    'A panel that does not fit is a mismatch. Cover it with a card that fits the anchor, or pick up the whole Outer Core. If you settle the last panel, a rival of your choice picks it up.',
    aliens > 0 &&
      `An ace is an Alien. Play it ${alienTiming === 'any-time' ? "in anyone's turn" : 'in your own turn'} to make a rival pick up the Outer Core. If you flip an ace, you pick up the rest yourself.`,
  ];
  return {
    goal: 'Be the first to get rid of all your cards.',
    rules: lines.filter((line) => line !== false),
    ending: `The game ends when a hand is empty, when the pile is too short for a new Outer Core, or after ${counted(idleRounds, 'round')} in which nobody does anything. The smallest hand wins.`,
    examples: [
      { cards: ['7', '8', '9', '8'], caption: 'Each of these cards fits the one before it.' },
      {
        cards: ['5', 'J', null].slice(0, panels),
        marked: 1,
        caption: `The J does not fit the anchor, 5. Cover it with a 4${allowEqual ? ', a 5' : ''} or a 6.`,
      },
    ],
  };
}
