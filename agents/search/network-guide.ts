import type { Advisor, Game, MoveBuffer, Random, Strategy } from 'deckhand/agent';
import { NoStrategy } from './no-strategy.js';
import type { Guide } from './search.js';

/** The root's moves are at most so many, and within so much log-odds of the likeliest. */
const MOST_MOVES = 12;
const WIDEST_GAP = 6;
/** A game's own evaluation that is this noisy plays the game out, and so is right on average. */
const PLAYOUT_NOISE = 0.5;
/** The weight of the network's priors, against playouts and against its own values. */
const TRUST = { playouts: 0.8, values: 0.05 } as const;
/** What an iteration counts for, in those of `mcts`. Judging by the network costs more, and its priors end races sooner. */
const COST = { playouts: 0.6, values: 5 } as const;

/**
 * The network chooses the root's moves. Below the root that would cost too much, so the game's merits do.
 * It judges positions too, unless the game has careful playouts: those see what the network does not.
 */
export class NetworkGuide implements Guide {
  readonly noise: number;
  readonly visitsBeforeExpanding?: number;
  readonly cost: number;
  private readonly own: Strategy;
  private readonly playsOut: boolean;
  private readonly known: unknown;

  constructor(
    private readonly game: Game,
    private readonly advisor: Advisor,
    random: Random,
  ) {
    this.own = game.strategy ?? new NoStrategy(game, random);
    this.playsOut = this.own.noise >= PLAYOUT_NOISE;
    this.noise = this.playsOut ? TRUST.playouts : TRUST.values;
    this.cost = this.playsOut ? COST.playouts : COST.values;
    this.visitsBeforeExpanding = this.playsOut ? this.own.visitsBeforeExpanding : 1;
    this.known = game.newState();
  }

  rateRoot(concealed: unknown, out: MoveBuffer, merits: Float64Array): number {
    const { moves, logits } = this.advisor;
    const order = Array.from({ length: this.advisor.rate(concealed) }, (_, index) => index);
    order.sort((one, other) => logits[other] - logits[one]);
    const likely = order
      .slice(0, MOST_MOVES)
      .filter((index) => logits[order[0]] - logits[index] < WIDEST_GAP);
    for (const [place, index] of likely.entries()) {
      out[place] = moves[index];
      merits[place] = logits[index];
    }
    return likely.length;
  }

  rateMoves(state: unknown, out: MoveBuffer, merits: Float64Array): number {
    return this.own.rateMoves(state, out, merits);
  }

  digest(state: unknown): number {
    return this.own.digest(state);
  }

  evaluate(state: unknown, random: Random, values: Float64Array): void {
    if (this.playsOut) this.own.evaluate(state, random, values);
    else {
      this.game.conceal(state, this.game.toMove(state), this.known);
      this.advisor.evaluate(this.known, values);
    }
  }
}
