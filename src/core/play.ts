import { type Card, GAME_OVER, type Game, type Move, type MoveBuffer, moveBuffer } from './game.js';
import type { Random } from './random.js';

/** `Array.from` goes through an iterator, which is several times slower. */
function firstOf(items: ArrayLike<number>, count: number): number[] {
  const list: number[] = [];
  for (let index = 0; index < count; index++) list.push(items[index]);
  return list;
}

/** A typed array, like the states, so that `shuffle` stays fast for them. */
let spareDeck = new Int32Array(0);

export function shuffledDeck(game: Game, random: Random): Card[] {
  const { deck } = game;
  if (spareDeck.length < deck.length) spareDeck = new Int32Array(deck.length);
  for (let index = 0; index < deck.length; index++) spareDeck[index] = deck[index];
  random.shuffle(spareDeck, 0, deck.length);
  return firstOf(spareDeck, deck.length);
}

export function dealtState<State>(game: Game<State>, deck: ArrayLike<Card>): State {
  const state = game.newState();
  game.deal(state, deck);
  return state;
}

let spare: MoveBuffer = moveBuffer({ maxMoves: 0 });

function spareBuffer(game: Game): MoveBuffer {
  if (spare.length < game.maxMoves) spare = moveBuffer(game);
  return spare;
}

/** The legal moves as an ordinary array, empty once the game is over. It allocates: not for hot loops. */
export function listMoves<State>(game: Game<State>, state: State): Move[] {
  if (game.toMove(state) === GAME_OVER) return [];
  const buffer = spareBuffer(game);
  return firstOf(buffer, Math.min(game.legalMoves(state, buffer), buffer.length));
}

/** Lists the moves and plays one uniformly until the game ends. Returns the number of moves played. */
export function playRandomly<State>(
  game: Game<State>,
  state: State,
  random: Random,
  buffer: MoveBuffer,
): number {
  let played = 0;
  for (; game.toMove(state) >= 0; played++) {
    const count = game.legalMoves(state, buffer);
    game.apply(state, buffer[count === 1 ? 0 : random.below(count)]);
  }
  return played;
}

/** A user's game that lasts for this many random moves is taken to be endless. */
export const MAX_PLAYOUT = 100_000;

export function endlessPlayout(): Error {
  return new Error(`${MAX_PLAYOUT} random moves have not ended the game`);
}

/** Plays uniformly random moves to the end of the game, as fast as the game can. */
export function playOut<State>(game: Game<State>, state: State, random: Random): void {
  if (game.playOut) game.playOut(state, random);
  else playRandomly(game, state, random, spareBuffer(game));
}

/** One value for each seat. */
export function bySeat<T>(game: { readonly players: number }, value: (seat: number) => T): T[] {
  const values: T[] = [];
  for (let seat = 0; seat < game.players; seat++) values.push(value(seat));
  return values;
}
