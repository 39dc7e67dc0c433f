import { type Card, GAME_OVER, type Game, type Move } from './game.js';
import type { Random } from './random.js';

export function shuffledDeck(game: Game, random: Random): Card[] {
  const deck = [...game.deck];
  random.shuffle(deck);
  return deck;
}

export function dealtState<State>(game: Game<State>, deck: ArrayLike<Card>): State {
  const state = game.newState();
  game.deal(state, deck);
  return state;
}

/** The legal moves as an ordinary array, empty once the game is over. It allocates: not for hot loops. */
export function listMoves<State>(game: Game<State>, state: State): Move[] {
  if (game.toMove(state) === GAME_OVER) return [];
  const buffer = new Int32Array(game.maxMoves);
  return Array.from(buffer.subarray(0, game.legalMoves(state, buffer)));
}

/** Lists the moves and plays one uniformly until the game ends. Returns the number of moves played. */
export function playRandomly<State>(
  game: Game<State>,
  state: State,
  random: Random,
  buffer: Int32Array,
): number {
  let played = 0;
  for (; game.toMove(state) !== GAME_OVER; played++) {
    const count = game.legalMoves(state, buffer);
    game.apply(state, buffer[count === 1 ? 0 : random.below(count)]);
  }
  return played;
}

let spareMoves = new Int32Array(0);

/** Plays uniformly random moves to the end of the game, as fast as the game can. */
export function playOut<State>(game: Game<State>, state: State, random: Random): void {
  if (game.playOut) game.playOut(state, random);
  else {
    if (spareMoves.length < game.maxMoves) spareMoves = new Int32Array(game.maxMoves);
    playRandomly(game, state, random, spareMoves);
  }
}

/** One value for each seat. */
export function bySeat<T>(game: { readonly players: number }, value: (seat: number) => T): T[] {
  const values: T[] = [];
  for (let seat = 0; seat < game.players; seat++) values.push(value(seat));
  return values;
}
