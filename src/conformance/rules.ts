// Checks of a game's play, with every card in sight.
import { GAME_OVER, moveBuffer } from '../core/game.js';
import { bySeat, listMoves, playOut } from '../core/play.js';
import { Random } from '../core/random.js';
import { type Check, must, mustEqual, type Trial } from './trial.js';

const ROUNDING = 1e-9;

function mustBeFinished(trial: Trial, state: unknown, what: string): void {
  const { game } = trial;
  must(trial.isOver(state), `${what} is not over: toMove does not give GAME_OVER`);
  must(Boolean(game.ending(state)), `${what} is over, but ending() does not name how`);
}

function mustPayProperly({ game }: Trial, state: unknown): void {
  const { kind, min, max } = game.rewards;
  must(min < max, `rewards.min (${min}) must be less than rewards.max (${max})`);
  const rewards = bySeat(game, (seat) => game.reward(state, seat));
  must(
    rewards.every((reward) => reward >= min && reward <= max),
    `the rewards ${rewards.join(', ')} are not all within the stated ${min} to ${max}`,
  );
  const total = kind === 'win' ? 1 : 0;
  must(
    Math.abs(rewards.reduce((sum, reward) => sum + reward) - total) < ROUNDING,
    `the rewards ${rewards.join(', ')} must add up to ${total} in a game of kind "${kind}"`,
  );
}

function conserved(trial: Trial): void {
  for (const state of trial.positions()) trial.mustHoldTheDeck(state, 'the state');
}

function legal(trial: Trial): void {
  const { game } = trial;
  // Longer than promised, so that writing past `maxMoves` shows.
  const buffer = moveBuffer({ maxMoves: game.maxMoves + 64 });
  for (const state of trial.positions()) {
    const seat = game.toMove(state);
    if (seat === GAME_OVER) return;
    must(
      Number.isInteger(seat) && seat >= 0 && seat < game.players,
      `toMove gives ${seat}, which is neither a seat nor GAME_OVER`,
    );
    const count = game.legalMoves(state, buffer);
    must(count >= 1, 'the game is not over, but legalMoves gives no move');
    must(count <= game.maxMoves, `legalMoves gives ${count} moves, but maxMoves is ${game.maxMoves}`);
    must(game.moveCodes <= 0x10000, `moveCodes is ${game.moveCodes}; the most is 65536`);
    const moves = buffer.subarray(0, count);
    for (const [index, move] of moves.entries()) {
      must(move < game.moveCodes, () => `a legal move has code ${move}, but moveCodes is ${game.moveCodes}`);
      must(moves.indexOf(move) === index, () => `legalMoves lists ${trial.moveName(move)} twice`);
    }
  }
}

function ends(trial: Trial): void {
  const { game } = trial;
  for (const state of trial.positions()) {
    if (trial.isOver(state)) mustBeFinished(trial, state, 'the game');
    else must(game.ending(state) === null, 'a seat is to move, so ending() must give null');
  }
}

function pays(trial: Trial): void {
  const { game } = trial;
  for (const state of trial.positions()) {
    const scores = bySeat(game, (seat) => game.score(state, seat));
    must(scores.every(Number.isFinite), `the scores ${scores.join(', ')} are not all finite numbers`);
    if (trial.isOver(state)) mustPayProperly(trial, state);
  }
}

function copies(trial: Trial): void {
  const { game, random } = trial;
  // Both are used again and again, as searches and tournaments use them.
  const copy = game.newState();
  const original = game.newState();
  for (const state of trial.somePositions()) {
    const facts = trial.facts(state);
    game.deal(original, trial.deck);
    for (const { move } of trial.history) game.apply(original, move);
    mustEqual(trial.facts(original), facts, 'the same deck and moves give another game in a used state');
    game.copy(original, copy);
    mustEqual(trial.facts(copy), facts, 'a copy differs from its original');
    const seed = random.below(0xffff);
    trial.playOn(copy, new Random(seed));
    const outcome = trial.facts(copy);
    mustEqual(trial.facts(original), facts, 'playing on a copy changed the original: copy() shares storage');
    game.copy(original, copy);
    trial.playOn(original, new Random(seed));
    mustEqual(trial.facts(copy), facts, 'playing on the original changed its copy: copy() shares storage');
    mustEqual(
      trial.facts(original),
      outcome,
      'the same moves give another game on a copy: copy() omits something',
    );
  }
}

function notation(trial: Trial): void {
  const { game } = trial;
  const seen = new Set<number>();
  for (const state of trial.positions()) {
    for (const move of listMoves(game, state)) {
      if (seen.has(move)) continue;
      seen.add(move);
      const text = game.formatMove(move);
      must(typeof text === 'string' && text !== '', `formatMove gives no text for move code ${move}`);
      const read = game.parseMove(text);
      must(read === move, `move code ${move} is written "${text}", which parseMove reads as ${read}`);
    }
  }
  for (const card of game.deck) {
    const name = game.cardNames[card];
    must(
      typeof name === 'string' && /^[^\s,;]+$/.test(name) && game.cardNames.indexOf(name) === card,
      `card ${card} needs a name of its own in cardNames, without spaces, commas or semicolons`,
    );
  }
}

function playsOut(trial: Trial): void {
  // The whole game comes first, because a playOut that never ends cannot be stopped.
  const states = Array.from(trial.somePositions(), () => ({
    state: trial.twin(),
    played: trial.history.length,
  }));
  for (const { state, played } of states) {
    const what = `a game played out from after move ${played}`;
    playOut(trial.game, state, trial.random);
    mustBeFinished(trial, state, what);
    trial.mustHoldTheDeck(state, what);
    mustPayProperly(trial, state);
  }
  const finished = trial.twin();
  const facts = trial.facts(finished);
  playOut(trial.game, finished, trial.random);
  mustEqual(trial.facts(finished), facts, 'playOut changed a game that was already over');
}

export const RULE_CHECKS: readonly Check[] = [
  { name: 'cards are conserved', test: conserved },
  { name: 'an unfinished game has distinct legal moves, within maxMoves and moveCodes', test: legal },
  { name: 'games end', test: ends },
  { name: 'rewards are within bounds and add up', test: pays },
  { name: 'copies are independent', test: copies },
  { name: 'notation round-trips', test: notation },
  { name: 'playOut ends the game and conserves cards', test: playsOut },
];
