/** Goes through every way in which a deal or a move can turn out. */
import { type Chance, ChanceLog, type ChanceOutcome } from '../core/chance.js';
import type { Card, Game, Move } from '../core/game.js';

/** The state is reused for the next branch. */
type Visit = (state: unknown, outcomes: readonly ChanceOutcome[], probability: number) => void;

/** Gives the first outcome of every chance event, and after each `advance` the next combination. */
class Enumeration implements Chance {
  probability = 1;
  readonly #choices: { index: number; count: number }[] = [];
  #used = 0;

  roll(sides: number): number {
    this.#choices[this.#used] ??= { index: 0, count: sides };
    this.probability /= sides;
    return 1 + this.#choices[this.#used++].index;
  }

  shuffle(cards: Card[]): void {
    const rest = cards.splice(0);
    while (rest.length > 0) cards.push(...rest.splice(this.roll(rest.length) - 1, 1));
  }

  /** Returns false once all combinations have been given. */
  advance(): boolean {
    this.probability = 1;
    this.#used = 0;
    for (let last = this.#choices.at(-1); last; last = this.#choices.at(-1)) {
      if (++last.index < last.count) return true;
      this.#choices.pop();
    }
    return false;
  }
}

const NONE: readonly ChanceOutcome[] = [];

/** It plays on copies, with one state for each depth of a walk through the tree. */
export class Branches {
  readonly #states: unknown[] = [];

  constructor(private readonly game: Game) {}

  dealt(deck: readonly Card[], visit: Visit): void {
    this.#each(0, visit, (state, ...chance) => this.game.deal(state, deck, ...chance));
  }

  after(from: unknown, move: Move, depth: number, visit: Visit): void {
    this.#each(depth, visit, (state, ...chance) => {
      this.game.copy(from, state);
      this.game.apply(state, move, ...chance);
    });
  }

  #each(depth: number, visit: Visit, fill: (state: unknown, ...chance: [Chance?]) => void): void {
    this.#states[depth] ??= this.game.newState();
    const state = this.#states[depth];
    if (!this.game.hasChance) {
      fill(state);
      visit(state, NONE, 1);
      return;
    }
    const enumeration = new Enumeration();
    do {
      const log = new ChanceLog(enumeration, this.game.cardNames);
      fill(state, log);
      visit(state, log.outcomes, enumeration.probability);
    } while (enumeration.advance());
  }
}
