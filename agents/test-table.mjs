// What the agents' tests share. Built code: the engines run many times slower under vitest's module transform.
import { hash } from 'node:crypto';
import { builtInGame } from '../dist/src/catalog.js';
import { loadContext } from '../dist/src/core/agent.js';
import { createVariant } from '../dist/src/core/game.js';
import { resolveValues } from '../dist/src/core/parameters.js';
import { dealtState, listMoves, shuffledDeck } from '../dist/src/core/play.js';
import { Random } from '../dist/src/core/random.js';
import { SeatView } from '../dist/src/core/view.js';

export { listMoves, Random };

const variants = new Map();

export async function gameOf(name, rules) {
  const variant = createVariant(await builtInGame(name), rules);
  variants.set(variant.game, variant);
  return variant.game;
}

export const viewOf = (game, state) => new SeatView(game, game.toMove(state)).update(state);

export const contextOf = (game, options = {}) => loadContext(variants.get(game), options);

/** The agent with its slow set-up done, for one whose `load` is asynchronous. */
export async function preloaded(agent, game, given = {}) {
  const loaded = await agent.load(contextOf(game, resolveValues(agent.options, given, 'option')));
  return { ...agent, load: () => loaded };
}

export function playerOf(agent, game, seed, given = {}) {
  const options = resolveValues(agent.options ?? {}, given, 'option');
  const context = variants.has(game) ? contextOf(game, options) : { game, options };
  return agent.create({ ...context, seed, random: new Random(seed), loaded: agent.load?.(context) });
}

export function stateOf(game, { deck, moves }) {
  const cards = deck.split(' ').map((name) => game.cardNames.indexOf(name));
  const state = dealtState(game, cards);
  for (const text of moves.split(' ')) game.apply(state, game.parseMove(text));
  return state;
}

export function after(game, state, move) {
  const next = game.newState();
  game.copy(state, next);
  game.apply(next, move);
  return next;
}

/** The unfinished positions of some seeded games of random moves. */
export function* positions(game, games) {
  const random = new Random('positions');
  for (let left = games; left > 0; left--) {
    const state = dealtState(game, shuffledDeck(game, random));
    for (; game.toMove(state) >= 0; game.apply(state, random.pick(listMoves(game, state)))) yield state;
  }
}

/** The moves of a seeded game with the agent in every seat. It throws at an illegal one. */
export function selfPlay(agent, game, seed, options) {
  const state = dealtState(game, shuffledDeck(game, new Random(`deal ${seed}`)));
  const players = Array.from({ length: game.players }, (_, seat) =>
    playerOf(agent, game, 8 * seed + seat, options),
  );
  const moves = [];
  while (game.toMove(state) >= 0) {
    const move = players[game.toMove(state)].chooseMove(viewOf(game, state));
    if (!listMoves(game, state).includes(move)) throw new Error(`illegal move ${move} after ${moves}`);
    moves.push(game.formatMove(move));
    game.apply(state, move);
  }
  return moves;
}

/** A hash of every move of some seeded games. */
export function fingerprint(agent, game, games, options) {
  const played = Array.from({ length: games }, (_, seed) => selfPlay(agent, game, seed, options));
  return hash('sha256', JSON.stringify(played)).slice(0, 12);
}

/** Positions of Rising Seas in which a single move wins by force, whatever the hidden cards are. */
export const PUZZLES = {
  rules: { island: 3, openHands: true, idleLimit: 4, communal: 1 },
  capture: {
    deck: '9 7 9 4 A 2 A 8 Q 5 3 7 J K K A Q 6 A 6 5 9 7 8 2 6 9 J T 3 3 Q 5 T 5 Q 4 8 J 4 8 J T K 6 7 4 2 T 2 K 3',
    moves: '7@e3 2@d4 9@b4 8@c1 J@a2',
    win: '7@d2',
  },
  trap: {
    deck: '9 4 3 3 5 5 8 3 A 6 5 7 4 K 3 T A Q Q 2 K 8 4 2 Q 7 8 T 6 7 9 K 2 9 2 6 J J A 6 T Q 5 4 8 K 9 7 J T A J',
    moves: '4@b1 Q@c5',
    win: '8@d3',
  },
};
