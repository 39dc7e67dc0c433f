import { quote } from '../core/errors.js';
import * as cards from './cards.js';
import { namesWhere } from './deductions.js';
import * as context from './running.js';

// V8 checks an imported name at every use, but not a local constant.
const { BLANK, TrackedCard } = cards;
const { running, changingFor, checkSeat } = context;
type PlainCard = cards.PlainCard;
type TrackedCard = cards.TrackedCard;

/** One seat's cards. They have no order, so playing one tells nothing of the others. */
export interface Hand {
  readonly size: number;
  /**
   * A name for each card, or for each that passes a test, in the order of the game's `deck`. Throws if one is
   * hidden, as `name` does.
   */
  names(test?: (name: string) => boolean): string[];
  /** Whether it holds a card of that name. Throws if one is hidden. */
  has(name: string): boolean;
  /** The names of the cards that every seat has seen. */
  known(): string[];
  /** The owner sees the cards that are added. */
  add(...cards: PlainCard[]): void;
  /** Removes a card and shows it to all. Of several with that name, it takes one that is known already. */
  take(name: string): PlainCard;
  /** Removes a card face down. Only the owner knows which it is. */
  takeSecretly(name: string): PlainCard;
  /** The same, for a card that chance picks. */
  takeAtRandom(): PlainCard;
  /** Says that the play has proved to all that it holds no such card. Samples then deal it none. */
  lacks(test: (name: string) => boolean): void;
  /** Tells all seats whether it holds a card of that name, which `play` may not otherwise ask. */
  reveals(name: string): boolean;
  show(): Hand;
  /** The names, with a `?` for each hidden card. */
  toString(): string;
}

export class SortedHand implements Hand {
  constructor(
    readonly owner: number,
    readonly held: TrackedCard[],
    /** Its place in `Deductions`. */
    public place: number = 0,
  ) {}

  get size(): number {
    return this.held.length;
  }

  names(test?: (name: string) => boolean): string[] {
    const { held } = this;
    const isReadable = this.isOwnersToRead();
    const names: string[] = [];
    for (let at = 0; at < held.length; at++) {
      const name = isReadable ? held[at].face : held[at].name;
      if (test === undefined || test(name)) names.push(name);
    }
    return names;
  }

  has(name: string): boolean {
    const { held } = this;
    if (!this.isOwnersToRead()) return this.names().includes(name);
    for (let at = 0; at < held.length; at++) if (held[at].face === name) return true;
    return false;
  }

  known(): string[] {
    return this.held.filter((card) => card.isPublic).map((card) => card.face);
  }

  add(...added: PlainCard[]): void {
    const { changing } = running;
    const first = this.held.length;
    for (const card of added) {
      if (!(card instanceof TrackedCard))
        throw new Error(`a hand holds the cards that setup() was given, not ${quote(card)}`);
      card.showTo(this.owner);
      if (changing?.deductions?.isInUse) {
        const place = this.ownPlace(changing);
        changing.deductions = changing.deductions.added(card, place);
      }
      // Copies of a state share its public cards, so such a card is replaced and not changed.
      this.held.push(card.place === 0 ? card : new TrackedCard(card.code, card.face, card.unseenBy));
    }
    this.sort(first);
  }

  take(name: string): PlainCard {
    const card = this.remove(name);
    const { changing } = running;
    if (this.place !== 0 && changing?.deductions)
      changing.deductions = changing.deductions.played(card.code, this.place);
    card.unseenBy = 0;
    return card;
  }

  takeSecretly(name: string): PlainCard {
    return this.removeUnseen(name, context.hidingFor('takeSecretly()'));
  }

  takeAtRandom(): PlainCard {
    const changing = changingFor('takeAtRandom()');
    if (this.size === 0) throw new Error(`seat ${this.owner} holds no card to take`);
    return this.removeUnseen(
      this.held[this.size === 1 ? 0 : changing.chance.roll(this.size) - 1].face,
      changing,
    );
  }

  lacks(test: (name: string) => boolean): void {
    const changing = changingFor('lacks()');
    if (typeof test !== 'function')
      throw new Error(
        `lacks() takes a test of a card's name, such as (name) => name.endsWith('h'), not ${quote(test)}`,
      );
    if (changing.deductions === undefined) return;
    const names = namesWhere(changing.equipment.cardNames, test);
    const found = this.held.find(({ face }) => test(face));
    if (found)
      throw new Error(
        `lacks() says that seat ${this.owner} has no ${quote(found.face)}, but it holds one. Say only what the play has proved`,
      );
    const place = this.ownPlace(changing);
    changing.deductions = changing.deductions.excluded(context.ALL_SEATS, names, place);
  }

  reveals(name: string): boolean {
    const changing = changingFor('reveals()');
    const at = this.gatherSight(name);
    if (at < 0) this.lacks((each) => each === name);
    else this.held[at].show();
    running.shownTo = context.ALL_SEATS;
    changing.news += at < 0 ? ' no' : ' yes';
    return at >= 0;
  }

  show(): this {
    for (const card of this.held) card.show();
    return this;
  }

  toString(): string {
    const shown = this.held.filter((card) => card.isReadable);
    return [...shown, ...'?'.repeat(this.size - shown.length)].join(' ') || '-';
  }

  toJSON(): { size: number; cards: string[]; known: string[] } {
    const readable = this.held.filter((card) => card.isReadable).map((card) => card.face);
    return { size: this.size, cards: readable, known: this.known() };
  }

  /** By name, and public cards first. Insertion sort: hands are short and nearly in order. */
  sort(first: number = 1): this {
    const { held } = this;
    for (let next = first; next < held.length; next++) {
      const card = held[next];
      let at = next;
      for (; at > 0 && (held[at - 1].code - card.code || held[at - 1].unseenBy - card.unseenBy) > 0; at--)
        held[at] = held[at - 1];
      held[at] = card;
    }
    return this;
  }

  /** The owner has seen every card, and blanks sort last. */
  private isOwnersToRead(): boolean {
    const { held } = this;
    return (
      (running.seats & ~(1 << this.owner)) === 0 &&
      (held.length === 0 || held[held.length - 1].code !== BLANK)
    );
  }

  private ownPlace(changing: context.Changing): number {
    if (this.place === 0 && changing.deductions)
      [changing.deductions, this.place] = changing.deductions.split(0);
    return this.place;
  }

  /**
   * The index of the first card of that name, or −1. A seat that has seen any copy is now taken to have seen
   * that one, since it could not tell them apart.
   */
  private gatherSight(name: string): number {
    const { held } = this;
    let at = 0;
    while (at < held.length && held[at].face !== name) at++;
    if (at === held.length) return -1;
    for (let next = at + 1; next < held.length && held[next].face === name; next++) {
      const [first, copy] = [held[at], held[next]];
      if ((first.unseenBy & copy.unseenBy) === first.unseenBy) continue;
      held[at] = new TrackedCard(first.code, name, first.unseenBy & copy.unseenBy);
      held[next] = new TrackedCard(first.code, name, first.unseenBy | copy.unseenBy);
    }
    return at;
  }

  private removeUnseen(name: string, changing: context.Changing): PlainCard {
    const { held } = this;
    const others = changing.equipment.everyone & ~(1 << this.owner);
    let place = 0;
    if (changing.deductions) {
      const own = this.ownPlace(changing);
      [changing.deductions, place] = changing.deductions.split(own);
      changing.deductions = changing.deductions.lostSight(others, held, own, [own, place]);
    }
    // Whoever knew a card of the hand no longer knows whether it is still there.
    for (let at = 0; at < held.length; at++)
      if (held[at].unseenBy !== others) held[at] = new TrackedCard(held[at].code, held[at].face, others);
    const card = this.remove(name);
    card.place = place;
    return card;
  }

  private remove(name: string): TrackedCard {
    const { held } = this;
    let card = held.pop();
    let at = held.length;
    // One pass from the end both finds the card and closes its gap.
    while (at > 0 && card?.face !== name) {
      const earlier = held[--at];
      held[at] = card as TrackedCard;
      card = earlier;
    }
    if (card?.face === name && !this.hasUnlikeCopy(card, at)) return card;
    if (card) held.splice(at, 0, card);
    at = this.gatherSight(name);
    if (at < 0) throw new Error(`seat ${this.owner} holds no ${quote(name)} to take`);
    return held.splice(at, 1)[0];
  }

  /** Whether a card of the same name, just before that index, has been seen by other seats than this one has. */
  private hasUnlikeCopy({ face, unseenBy }: TrackedCard, end: number): boolean {
    const { held } = this;
    for (let at = end - 1; at >= 0 && held[at].face === face; at--)
      if (held[at].unseenBy !== unseenBy) return true;
    return false;
  }
}

export function newHand(owner: number, dealt: readonly PlainCard[] = []): Hand {
  const hand = new SortedHand(checkSeat(owner, 'newHand()'), []);
  hand.add(...dealt);
  return hand;
}
