/** Many games side by side, stepped together: what a learner plays in. */

import { resolve } from 'node:path';
import { Episode } from '../core/episode.js';
import { InputError, quote } from '../core/errors.js';
import { Encoding, featuresOf } from '../core/features.js';
import { GAME_OVER, type Game, type Move, type MoveBuffer, moveBuffer, type Variant } from '../core/game.js';
import { readValue, type Value } from '../core/parameters.js';
import { openGame } from '../loading/game-source.js';
import { MAX_GAME_LENGTH } from '../match/journal.js';
import { dealOf, derivedSeed } from '../match/seeds.js';
import { checkKeys, NUMBERS } from '../runs/settings.js';

/** Deals in a row that may end without any choice before the game is taken to have none. */
const MAX_EMPTY_DEALS = 1000;

/** One decision in each lane. The arrays are flat, lane after lane, and written over by the next step. */
export interface Batch {
  /** The seat to move, or `GAME_OVER` in a lane that has no more games to play. */
  readonly seats: Int8Array;
  /** lanes × `positionSize`. */
  readonly positions: Float32Array;
  /** lanes × `maxMoves` × `moveSize`: the legal moves first, then zeros. */
  readonly moves: Float32Array;
  /** lanes × `maxMoves`: 1 for a legal move. */
  readonly masks: Uint8Array;
  /** How many legal moves there are: two or more, since forced moves are played unasked. */
  readonly counts: Int32Array;
  /** 1 where the last step ended a game. The lane then shows the next game's first decision. */
  readonly done: Uint8Array;
  /** lanes × `players`: what the game that has just ended pays each seat, and otherwise zeros. */
  readonly rewards: Float32Array;
}

export class Environment {
  readonly players: number;
  readonly positionSize: number;
  readonly moveSize: number;
  readonly maxMoves: number;
  readonly #game: Game;
  readonly #batch: Batch;
  readonly #episodes: Episode[];
  readonly #encodings: Encoding[];
  readonly #concealed: unknown;
  readonly #legal: MoveBuffer;
  #seed = 0;
  #deals = 0;
  #dealing = false;

  constructor(
    { game, definition }: Variant,
    readonly lanes: number,
    featureVersion?: number,
  ) {
    const features = featuresOf(game, definition.name, featureVersion);
    const { positionSize, moveSize } = features;
    const { players, maxMoves } = game;
    this.players = players;
    this.positionSize = positionSize;
    this.moveSize = moveSize;
    this.maxMoves = maxMoves;
    this.#game = game;
    this.#batch = {
      seats: new Int8Array(lanes).fill(GAME_OVER),
      positions: new Float32Array(lanes * positionSize),
      moves: new Float32Array(lanes * maxMoves * moveSize),
      masks: new Uint8Array(lanes * maxMoves),
      counts: new Int32Array(lanes),
      done: new Uint8Array(lanes),
      rewards: new Float32Array(lanes * players),
    };
    const { positions, moves } = this.#batch;
    const part = (all: Float32Array, lane: number): Float32Array =>
      all.subarray((lane * all.length) / lanes, ((lane + 1) * all.length) / lanes);
    this.#episodes = Array.from({ length: lanes }, () => new Episode(game));
    this.#encodings = this.#episodes.map(
      (_, lane) => new Encoding(game, features, part(positions, lane), part(moves, lane)),
    );
    this.#concealed = game.newState();
    this.#legal = moveBuffer(game);
  }

  /** Deals a new game in every lane. The deals follow from the seed, and no tournament has them. */
  reset(seed: number = 1): Batch {
    this.#seed = derivedSeed('environment', readValue(NUMBERS.seed, seed, 'the seed'));
    this.#deals = 0;
    this.#dealing = true;
    this.#batch.done.fill(0);
    this.#batch.rewards.fill(0);
    for (let lane = 0; lane < this.lanes; lane++) this.#begin(lane);
    return this.#batch;
  }

  /** Plays, in each lane, the legal move at the given place. */
  step(actions: ArrayLike<number>): Batch {
    const game = this.#game;
    const { seats, done, rewards } = this.#batch;
    this.#check(actions);
    done.fill(0);
    rewards.fill(0);
    for (let lane = 0; lane < this.lanes; lane++) {
      if (seats[lane] === GAME_OVER) continue;
      const { state } = this.#episodes[lane];
      this.#play(lane, this.#encodings[lane].legal[actions[lane]]);
      if (this.#advance(lane)) continue;
      done[lane] = 1;
      for (let seat = 0; seat < this.players; seat++)
        rewards[lane * this.players + seat] = game.reward(state, seat);
      this.#begin(lane);
    }
    return this.#batch;
  }

  /** Deals no more games until the next `reset`, so that those under way can be played to their end. */
  drain(): void {
    this.#dealing = false;
  }

  /** The notation of a lane's legal moves. */
  moveNames(lane: number): string[] {
    if (this.#encodings[lane] === undefined) throw new InputError(`there is no lane ${quote(lane)}.`);
    const { legal, count } = this.#encodings[lane];
    return Array.from(legal.subarray(0, count), (move) => this.#game.formatMove(move));
  }

  #check(actions: ArrayLike<number>): void {
    const { seats, counts } = this.#batch;
    if (seats.every((seat) => seat === GAME_OVER))
      throw new InputError('no game is under way. Call reset().');
    if (actions?.length !== this.lanes)
      throw new InputError(`step() takes an action for each of the ${this.lanes} lanes.`);
    for (let lane = 0; lane < this.lanes; lane++) {
      const action = actions[lane];
      if (seats[lane] === GAME_OVER || (Number.isInteger(action) && action >= 0 && action < counts[lane]))
        continue;
      throw new InputError(
        `the action in lane ${lane} must be from 0 to ${counts[lane] - 1}, not ${quote(action)}.`,
      );
    }
  }

  #begin(lane: number): void {
    for (let deals = 0; this.#dealing; deals++) {
      if (deals === MAX_EMPTY_DEALS) throw new InputError(`${deals} games in a row gave no seat a choice.`);
      this.#episodes[lane].deal(dealOf(this.#game, this.#seed, this.#deals++));
      if (this.#advance(lane)) return;
    }
    this.#encodings[lane].clear();
    this.#show(lane, GAME_OVER);
  }

  /** Plays forced moves up to the next decision, and shows that. Returns false if the game ends first. */
  #advance(lane: number): boolean {
    const game = this.#game;
    const { state } = this.#episodes[lane];
    for (let seat = game.toMove(state); seat !== GAME_OVER; seat = game.toMove(state)) {
      if (game.legalMoves(state, this.#legal) === 1) {
        this.#play(lane, this.#legal[0]);
        continue;
      }
      game.conceal(state, seat, this.#concealed);
      this.#encodings[lane].read(this.#concealed);
      this.#show(lane, seat);
      return true;
    }
    return false;
  }

  #play(lane: number, move: Move): void {
    const episode = this.#episodes[lane];
    if (episode.history.length >= MAX_GAME_LENGTH)
      throw new InputError(
        `a game is not over after ${MAX_GAME_LENGTH} moves. Run \`deckhand check\` on it.`,
      );
    episode.play(move);
  }

  #show(lane: number, seat: number): void {
    const { seats, counts, masks } = this.#batch;
    const first = lane * this.maxMoves;
    masks.fill(0, first, first + counts[lane]);
    seats[lane] = seat;
    counts[lane] = this.#encodings[lane].count;
    masks.fill(1, first, first + counts[lane]);
  }
}

export interface EnvironmentOptions {
  /** A built-in game's name, or the path of a module. */
  game: string;
  rules?: Readonly<Record<string, Value>>;
  /** Games side by side. Default: 64. */
  lanes?: number;
  /** Which version of the game's features it shows. Default: the first. */
  featureVersion?: number;
  /** Where a relative path starts. Default: the working directory. */
  baseDir?: string;
}

const LANES = { type: 'integer', default: 64, min: 1, max: 4096 } as const;

export async function createEnvironment(options: EnvironmentOptions): Promise<Environment> {
  checkKeys(options, ['game', 'rules', 'lanes', 'featureVersion', 'baseDir']);
  const { game, rules, lanes = LANES.default, baseDir = '.' } = options;
  if (typeof game !== 'string') throw new InputError("name a game, such as: game: 'rising-seas'");
  const { variant } = await openGame(game, rules, resolve(baseDir));
  return new Environment(variant, readValue(LANES, lanes, 'lanes'), options.featureVersion);
}
