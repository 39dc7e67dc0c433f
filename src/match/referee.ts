import { quote } from '../core/errors.js';
import { Fault } from '../core/fault.js';
import { type Card, type Move, type MoveBuffer, moveBuffer, type Variant } from '../core/game.js';
import { bySeat } from '../core/play.js';
import type { PlayedMove } from '../core/view.js';
import { type Forfeit, forfeitRewards, type GameRecord, recordOf } from '../records/record.js';
import { MetricsCollector } from './metrics-collector.js';
import type { GameResult, Plan } from './plan.js';
import { Schedule, type Seating } from './schedule.js';
import { agentSeed, dealLabel, deckOf } from './seeds.js';

function shown(answer: unknown): string {
  if (typeof answer === 'string') return quote(answer);
  if (typeof answer === 'function') return 'a function';
  return typeof answer === 'object' && answer !== null ? 'an object' : String(answer);
}

/** Keeps the true state of one game of a plan at a time. Agents never get hold of it. */
export class Referee {
  readonly state: unknown;
  seating: Seating = { deal: -1, agents: [] };
  history: PlayedMove[] = [];
  readonly #plan: Plan;
  readonly #variant: Variant;
  readonly #schedule: Schedule;
  readonly #legal: MoveBuffer;
  readonly #collector: MetricsCollector | undefined;
  #index = 0;
  #deck: Card[] = [];

  constructor(plan: Plan, variant: Variant) {
    this.#plan = plan;
    this.#variant = variant;
    this.#schedule = new Schedule(plan.field);
    this.#legal = moveBuffer(variant.game);
    this.#collector = plan.observed ? new MetricsCollector(variant.game) : undefined;
    this.state = variant.game.newState();
  }

  start(index: number): void {
    const { game } = this.#variant;
    const seating = this.#schedule.seating(index);
    if (seating.deal !== this.seating.deal) this.#deck = deckOf(game, this.#plan.seed, seating.deal);
    this.#index = index;
    this.seating = seating;
    this.history = [];
    game.deal(this.state, this.#deck);
  }

  /** Starts a game that is not in the schedule. */
  startFrom(deck: Card[]): void {
    this.start(0);
    this.seating = { ...this.seating, deal: -1 };
    this.#deck = deck;
    this.#variant.game.deal(this.state, deck);
  }

  seedOf(seat: number): number {
    return agentSeed(this.#plan.agentsSeed ?? this.#plan.seed, this.#index, seat);
  }

  /** The place of an agent's answer among the legal moves. Throws a `Fault` if it has none. */
  judge(answer: unknown): number {
    const { game } = this.#variant;
    // Listed before parsing: a game may know a move's notation only once it has offered that move.
    const count = game.legalMoves(this.state, this.#legal);
    const move = typeof answer === 'string' ? game.parseMove(answer) : answer;
    for (let choice = 0; choice < count; choice++) if (this.#legal[choice] === move) return choice;
    throw new Fault('illegal move', `${shown(answer)} as move ${this.history.length + 1}`);
  }

  legalMove(choice: number): Move {
    return this.#legal[choice];
  }

  /** Plays the legal move at a place that `judge` has just returned. */
  play(choice: number): void {
    const { game } = this.#variant;
    const move = this.#legal[choice];
    this.history.push({ seat: game.toMove(this.state), move });
    game.apply(this.state, move);
  }

  /** Plays a game again from the places of its moves. */
  restore(index: number, choices: Iterable<number>): void {
    this.start(index);
    for (const choice of choices) {
      this.#variant.game.legalMoves(this.state, this.#legal);
      this.play(choice);
    }
  }

  result(forfeit?: Forfeit): GameResult {
    const { game } = this.#variant;
    return {
      index: this.#index,
      scores: bySeat(game, (seat) => game.score(this.state, seat)),
      rewards: forfeit
        ? forfeitRewards(game, forfeit, this.seating.agents)
        : bySeat(game, (seat) => game.reward(this.state, seat)),
      moves: this.history.length,
      ending: forfeit ? 'forfeit' : String(game.ending(this.state)),
      forfeit,
      record: forfeit || this.#plan.records ? JSON.stringify(this.#record(forfeit)) : undefined,
      counts: forfeit ? undefined : this.#collector?.count(this.#deck, this.history),
    };
  }

  #record(forfeit?: Forfeit): GameRecord {
    const { agents, seed } = this.#plan;
    return {
      ...recordOf(
        this.#variant,
        this.#deck,
        this.history.map(({ move }) => move),
      ),
      agents: this.seating.agents.map((agent) => agents[agent].name),
      index: this.#index,
      deal: dealLabel(seed, this.seating.deal),
      seed,
      agentSeeds: bySeat(this.#variant.game, (seat) => this.seedOf(seat)),
      forfeit,
    };
  }
}
