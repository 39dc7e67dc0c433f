/**
 * Who sits where in each game. A run goes deal by deal. Within a deal every matchup plays once per
 * rotation of the seats, so a game's place depends only on its index, and a longer run only appends.
 * In a game with teams, an agent holds a whole team, and the teams are what rotates.
 */
import { InputError } from '../core/errors.js';
import type { Game } from '../core/game.js';

const MAX_MATCHUPS = 100_000;

export interface Seating {
  readonly deal: number;
  /** For each seat, the index of its agent. */
  readonly agents: number[];
  /** The same for each team. */
  readonly teams: number[];
}

export interface Field {
  readonly agents: number;
  readonly seats: number;
  /** Only the matchups that include the first agent. */
  readonly gauntlet: boolean;
  readonly teams?: Game['teams'];
}

export function fieldOf({ players, teams }: Game, agents: number, gauntlet: boolean = false): Field {
  return { agents, seats: players, gauntlet, teams };
}

function* choices(count: number, from: number, end: number): Generator<number[]> {
  if (count === 0) yield [];
  for (let first = from; count > 0 && first + count <= end; first++) {
    for (const rest of choices(count - 1, first + 1, end)) yield [first, ...rest];
  }
}

function orders(items: readonly number[]): number[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));
}

/** With more seats than agents, the spare seats pass from agent to agent until all have had as many. */
function sharedTables({ agents, seats }: Field): number[][] {
  const spare = seats % agents;
  const tables: number[][] = [];
  let first = 0;
  do {
    tables.push(Array.from({ length: seats }, (_, seat) => (first + seat) % agents));
    first = (first + spare) % agents;
  } while (first !== 0);
  return tables;
}

function separateTables({ agents, seats, gauntlet }: Field): number[][] {
  const tables: number[][] = [];
  for (const table of choices(seats, 0, agents)) {
    if (gauntlet && table[0] !== 0) break;
    if (tables.push(table) > MAX_MATCHUPS) {
      throw new InputError(
        `${agents} agents at ${seats} seats make over ${MAX_MATCHUPS} matchups. Use fewer agents.`,
      );
    }
  }
  return tables;
}

export class Schedule {
  readonly gamesPerDeal: number;
  readonly #tables: number[][];
  readonly #rotations: number;
  /** The games of one matchup in one deal. */
  readonly #round: number;
  /** Every circular order of a table. Deals take them in turn. */
  readonly #orders: number[][];

  constructor(readonly field: Field) {
    const rotated = { ...field, seats: field.teams?.length ?? field.seats };
    const shared = field.agents < rotated.seats;
    this.#tables = shared ? sharedTables(rotated) : separateTables(rotated);
    // Copies of one agent have no luck to cancel.
    this.#rotations = field.agents === 1 ? 1 : rotated.seats;
    this.gamesPerDeal = this.#tables.length * this.#rotations;
    this.#round = shared ? this.gamesPerDeal : this.#rotations;
    const others = Array.from({ length: rotated.seats - 1 }, (_, index) => index + 1);
    this.#orders = orders(others).map((order) => [0, ...order]);
  }

  /** The games in a run that gives each matchup at least so many. */
  length(gamesPerMatchup: number): number {
    return Math.ceil(gamesPerMatchup / this.#round) * this.gamesPerDeal;
  }

  /** The number of a game's matchup. */
  matchup(index: number): number {
    return Math.floor((index % this.gamesPerDeal) / this.#round);
  }

  seating(index: number): Seating {
    const deal = Math.floor(index / this.gamesPerDeal);
    const place = index % this.gamesPerDeal;
    const table = this.#tables[Math.floor(place / this.#rotations)];
    const order = this.#orders[deal % this.#orders.length];
    const turn = place % this.#rotations;
    const teams = new Array<number>(order.length);
    for (let team = 0; team < order.length; team++) teams[team] = table[order[(team + turn) % order.length]];
    if (this.field.teams === undefined) return { deal, agents: teams, teams };
    const agents = new Array<number>(this.field.seats);
    for (const [team, seats] of this.field.teams.entries())
      for (const seat of seats) agents[seat] = teams[team];
    return { deal, agents, teams };
  }
}
