import { quote } from '../core/errors.js';
import { type PlainCard, TrackedCard } from './cards.js';
import { namesWhere } from './deductions.js';
import { ALL_SEATS, changingFor, running } from './running.js';

/**
 * Answers a question about face-down cards, such as which is the higher, and tells all seats the answer but not
 * the cards. Samples then agree with the answer. Each seat must have seen all the cards but one.
 */
export function announce<Answer extends string | number | boolean>(
  cards: readonly PlainCard[],
  question: (...names: string[]) => Answer,
): Answer {
  const changing = changingFor('announce()');
  if (
    !Array.isArray(cards) ||
    !cards.every((card) => card instanceof TrackedCard) ||
    typeof question !== 'function'
  )
    throw new Error('announce() takes a list of cards, and a function of their names');
  const names = cards.map(({ face }) => face);
  const answer = question(...names);
  if (typeof answer === 'object' || answer === undefined || Number.isNaN(answer))
    throw new Error(
      `the function given to announce() must give a text, a number or a boolean, not ${quote(answer)}`,
    );
  running.shownTo = ALL_SEATS;
  changing.news += ` ${answer}`;
  let informed = 0;
  for (const [at, card] of cards.entries()) {
    if (informed & card.unseenBy)
      throw new Error(
        `announce() may ask about only one card that a seat has not seen, but seat ${31 - Math.clz32(informed & card.unseenBy)} has not seen two. Show one of them first`,
      );
    informed |= card.unseenBy;
    if (card.isPublic || changing.deductions === undefined) continue;
    const ruledOut = namesWhere(
      changing.equipment.cardNames,
      (name) => question(...names.with(at, name)) !== answer,
    );
    [changing.deductions, card.place] = changing.deductions.split(card.place);
    changing.deductions = changing.deductions.excluded(card.unseenBy, ruledOut, card.place);
  }
  return answer;
}
