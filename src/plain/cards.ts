/**
 * Cards that know who has seen them. Everything else in a plain state is public, and stays so because the
 * rules cannot read a card that some seat has not seen: they have no way to copy a secret out of it.
 */
import * as context from './running.js';

// V8 checks an imported name at every use, but not a local constant.
const { running, checkSeat, HiddenCardError } = context;

export interface PlainCard {
  /** Throws if the card is hidden from those for whom the calling function works. */
  readonly name: string;
  /** Whether every seat has seen it. */
  readonly isPublic: boolean;
  /** Lets every seat see the card. It stays known wherever it goes, until it is shuffled or taken secretly. */
  show(): PlainCard;
  showTo(seat: number): PlainCard;
  /** Its name, or `?` where `name` would throw. */
  toString(): string;
}

/** The code of a blank card. Blanks sort last. */
export const BLANK = 0x10000;

export class TrackedCard implements PlainCard {
  constructor(
    /** An index into the game's `cardNames`, or `BLANK`. */
    public code: number,
    public face: string,
    public unseenBy: number,
    /** Its place in `Deductions`, while it is in no hand. */
    public place: number = 0,
  ) {}

  get isReadable(): boolean {
    return (this.unseenBy & running.seats) === 0 && this.code !== BLANK;
  }

  get name(): string {
    if (this.isReadable) return this.face;
    throw new HiddenCardError();
  }

  get isPublic(): boolean {
    return this.unseenBy === 0;
  }

  show(): this {
    running.shownTo |= this.unseenBy;
    this.unseenBy = 0;
    return this;
  }

  showTo(seat: number): this {
    const bit = 1 << checkSeat(seat, 'showTo()');
    running.shownTo |= this.unseenBy & bit;
    this.unseenBy &= ~bit;
    return this;
  }

  toString(): string {
    return this.isReadable ? this.face : '?';
  }

  toJSON(): string | null {
    return this.isReadable ? this.face : null;
  }
}
