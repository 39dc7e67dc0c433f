import type { Advisor, Game, MoveBuffer, Random, Strategy } from 'deckhand/agent';
import { NoStrategy } from './no-strategy.js';
import type { Guide } from './search.js';

const E = (name: string, value: number): number => Number(process.env[name] ?? value);
const INNER = E('INNER', 0);
const MIX = E('MIX', 0);
const GAP = E('GAP', 6);
const WIDE = E('WIDE', 12);
const NOISE = E('NOISE', 0.05);
const VBE = E('VBE', 1);
const spare = new Float64Array(5);

export class NetworkGuide implements Guide {
  readonly noise = NOISE;
  readonly visitsBeforeExpanding = VBE;
  private readonly own: Strategy;
  private readonly known: unknown;

  constructor(
    private readonly game: Game,
    private readonly advisor: Advisor,
    random: Random,
  ) {
    this.own = game.strategy ?? new NoStrategy(game, random);
    this.known = game.newState();
  }

  rateRoot(concealed: unknown, out: MoveBuffer, merits: Float64Array): number {
    const { moves, logits } = this.advisor;
    const order = Array.from({ length: this.advisor.rate(concealed) }, (_, index) => index);
    order.sort((one, other) => logits[other] - logits[one]);
    const likely = order.slice(0, WIDE).filter((index) => logits[order[0]] - logits[index] < GAP);
    for (const [place, index] of likely.entries()) {
      out[place] = moves[index];
      merits[place] = logits[index];
    }
    return likely.length;
  }

  rateMoves(state: unknown, out: MoveBuffer, merits: Float64Array): number {
    if (!INNER) return this.own.rateMoves(state, out, merits);
    return this.rateRoot(this.concealed(state), out, merits);
  }

  digest(state: unknown): number {
    return this.own.digest(state);
  }

  evaluate(state: unknown, random: Random, values: Float64Array): void {
    this.advisor.evaluate(this.concealed(state), values);
    if (MIX === 0) return;
    this.own.evaluate(state, random, spare);
    for (let seat = 0; seat < values.length; seat++) values[seat] += MIX * (spare[seat] - values[seat]);
  }

  private concealed(state: unknown): unknown {
    this.game.conceal(state, this.game.toMove(state), this.known);
    return this.known;
  }
}
