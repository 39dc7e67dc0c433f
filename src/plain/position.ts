import { type Card, GAME_OVER } from '../core/game.js';
import type { Random } from '../core/random.js';
import { BLANK, HiddenCardError, TrackedCard } from './cards.js';
import { Misuse } from './misuse.js';
import { type CardMap, copyWith, sameCard } from './walk.js';

const NOBODY = -1;

/** Of a card that the seat has not seen, only its place and who has seen it remain. */
function asSeenBy(seat: number): CardMap {
  return ({ code, face, unseenBy }) =>
    (unseenBy >> seat) & 1 ? new TrackedCard(BLANK, '?', unseenBy) : new TrackedCard(code, face, unseenBy);
}

function cardsIn(data: unknown): TrackedCard[] {
  const cards: TrackedCard[] = [];
  copyWith(data, (card) => {
    cards.push(card);
    return card;
  });
  return cards;
}

/** An author's state, full or concealed, with what the adapter keeps beside it. */
export class Position {
  data: unknown = null;
  mover: number = GAME_OVER;
  ending: string | null = null;
  /** The seat for which it is concealed. */
  viewer: number = NOBODY;
  /** The cards behind the blanks, in the order of the unshuffled deck. */
  unseen: readonly Card[] = [];
  /** For exact solving, so only with a tiny deck: all that each seat has seen, in order. */
  recall: readonly string[] = [];

  get isConcealed(): boolean {
    return this.viewer !== NOBODY;
  }

  start(data: unknown, recallingSeats: number): void {
    // A copy, in case `setup` put one of its module's constants into the state.
    this.data = copyWith(data, sameCard);
    this.viewer = NOBODY;
    this.unseen = [];
    this.recall = Array.from({ length: recallingSeats }, (_, seat) => `${seat}: ${this.#sight(seat)}`);
  }

  remember(move: string): void {
    this.recall = this.recall.map((earlier, seat) => `${earlier}; ${move}, ${this.#sight(seat)}`);
  }

  copy(from: Position): void {
    this.#fill(from, sameCard, from.viewer, from.unseen);
  }

  conceal(from: Position, seat: number, deck: readonly Card[]): void {
    if (from.isConcealed && from.viewer !== seat)
      throw new Misuse(`a view of seat ${from.viewer} cannot be concealed for seat ${seat}. Sample it first`);
    const seen = new Int32Array(deck.length);
    const hide = asSeenBy(seat);
    const hideAndCount: CardMap = (card) => {
      const left = hide(card);
      if (left.code !== BLANK) seen[left.code]++;
      return left;
    };
    this.#fill(from, hideAndCount, seat, []);
    this.unseen = deck.filter((card) => --seen[card] < 0);
    this.recall = this.recall.map((recall, each) => (each === seat ? recall : ''));
  }

  sample(from: Position, random: Random, cardNames: readonly string[]): void {
    const unseen = from.unseen.slice();
    random.shuffle(unseen);
    let dealt = 0;
    const reveal: CardMap = (card) => {
      if (card.code !== BLANK) return sameCard(card);
      const code = unseen[dealt++];
      return new TrackedCard(code, cardNames[code], card.unseenBy);
    };
    this.#fill(from, reveal, NOBODY, []);
  }

  cards(): TrackedCard[] {
    return cardsIn(this.data);
  }

  playable(): this {
    if (this.isConcealed) throw new Misuse('a view cannot be played on. Play on view.sample(random)');
    return this;
  }

  mustBeKnownToMover(): void {
    if (this.isConcealed && this.viewer !== this.mover)
      throw new Misuse(`a view of seat ${this.viewer} does not tell the moves of seat ${this.mover}`);
  }

  /** Runs a part of the rules that may read any card. Asking that of a view is the caller's mistake. */
  judge<T>(run: () => T): T {
    try {
      return run();
    } catch (error) {
      if (!(error instanceof HiddenCardError)) throw error;
      throw new Misuse('this figure depends on hidden cards. Ask it of view.sample(random)');
    }
  }

  #fill(from: Position, replace: CardMap, viewer: number, unseen: readonly Card[]): void {
    this.data = copyWith(from.data, replace);
    this.mover = from.mover;
    this.ending = from.ending;
    this.recall = from.recall;
    this.viewer = viewer;
    this.unseen = unseen;
  }

  #sight(seat: number): string {
    return cardsIn(copyWith(this.data, asSeenBy(seat)))
      .map(({ face }) => face)
      .join(' ');
  }
}
