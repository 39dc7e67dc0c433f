/** Lists and plays the moves of a plain game. A search spends most of its time here. */
import { quote } from '../core/errors.js';
import { GAME_OVER, type Move } from '../core/game.js';
import type { Values } from '../core/parameters.js';
import { endlessPlayout, MAX_PLAYOUT } from '../core/play.js';
import type { Random } from '../core/random.js';
import { ALL_SEATS, startReading, stopReading } from './cards.js';
import type { AnyPlainGame, PlainMove } from './define.js';
import { Misuse } from './misuse.js';
import { MOVE_CODES, type MoveCodes } from './move-codes.js';
import type { Position } from './position.js';

export const MAX_MOVES = 1024;

export class Stepper {
  /** The moves last listed. */
  readonly codes: Uint16Array = new Uint16Array(MAX_MOVES);
  count = 0;
  /** Those moves carry the present stamp, so that one can be checked without a search. */
  private readonly stamps = new Float64Array(MOVE_CODES);
  private stamp = 0;
  /** The state that they are of, until it changes. */
  private listed: unknown;

  constructor(
    readonly game: AnyPlainGame,
    readonly rules: Values,
    private readonly players: number,
    readonly moveCodes: MoveCodes,
  ) {}

  /** Fills `codes` and `count` with the legal moves. */
  list(position: Position): this {
    const { data, mover } = position;
    if (this.listed === data) return this;
    this.listed = undefined;
    this.count = 0;
    const stamp = ++this.stamp;
    if (mover === GAME_OVER) return this;
    position.mustBeKnownToMover();
    let moves: readonly PlainMove[];
    startReading(1 << mover, 'legalMoves');
    try {
      moves = this.game.legalMoves(data, this.rules);
    } finally {
      stopReading();
    }
    if (!Array.isArray(moves) || moves.length === 0)
      throw new Error('legalMoves() must give a list of at least one move while ending() gives null');
    const { codes, stamps, moveCodes } = this;
    let count = 0;
    for (let index = 0; index < moves.length; index++) {
      const code = moveCodes.codeOf(moves[index]);
      if (stamps[code] === stamp) continue;
      stamps[code] = stamp;
      codes[count++] = code;
    }
    if (count > MAX_MOVES)
      throw new Error(`legalMoves() gave over ${MAX_MOVES} moves. Split long moves into steps`);
    this.count = count;
    this.listed = data;
    return this;
  }

  /** Returns the move, if it is legal. */
  checked(position: Position, move: Move): Move {
    if (position.mover === GAME_OVER) throw new Misuse('the game has ended, so no move is legal');
    const { stamps, stamp } = this.list(position);
    if (stamps[move] === stamp) return move;
    const text = this.moveCodes.textOf(move);
    throw new Misuse(
      text === undefined ? `no move has the code ${move}` : `${quote(text)} is not legal in this state`,
    );
  }

  /** It does not check that the move is legal. */
  play(position: Position, move: Move): void {
    this.listed = undefined;
    startReading(ALL_SEATS, 'play');
    try {
      this.game.play(position.data, this.moveCodes.moveOf(move), this.rules);
    } finally {
      stopReading();
    }
    if (position.recall.length > 0) position.remember(this.moveCodes.textOf(move) as string);
    this.settle(position);
  }

  playOut(position: Position, random: Random): void {
    for (let played = 0; position.mover !== GAME_OVER; played++) {
      if (played === MAX_PLAYOUT) throw endlessPlayout();
      const { codes, count } = this.list(position.playable());
      this.play(position, codes[count === 1 ? 0 : random.below(count)]);
    }
  }

  /** Asks whether the game has ended and who moves, once after each change of the state. */
  settle(position: Position): void {
    const { game, rules } = this;
    const { data } = position;
    this.listed = undefined;
    try {
      startReading(ALL_SEATS, 'ending');
      const ending = game.ending(data, rules) ?? null;
      if (ending !== null && (typeof ending !== 'string' || ending === ''))
        throw new Error(`ending() must give null, or a text that names the ending, not ${quote(ending)}`);
      position.ending = ending;
      position.mover = GAME_OVER;
      if (ending !== null) return;
      startReading(ALL_SEATS, 'toMove');
      position.mover = game.toMove(data, rules);
    } finally {
      stopReading();
    }
    if (!this.isSeat(position.mover))
      throw new Error(
        `toMove() must give a seat from 0 to ${this.players - 1}, not ${quote(position.mover)}`,
      );
  }

  isSeat(seat: number): boolean {
    return Number.isInteger(seat) && seat >= 0 && seat < this.players;
  }
}
