// Checks that a concealed state holds what a seat knows, and nothing more.
import { isDeepStrictEqual } from 'node:util';
import { dealtState, listMoves } from '../core/play.js';
import { Random } from '../core/random.js';
import { type Check, must, mustEqual, type Trial } from './trial.js';

const SWAPS = 6;
const SAMPLES = 24;

function sameMoves(trial: Trial): void {
  const { game } = trial;
  for (const state of trial.positions()) {
    if (trial.isOver(state)) return;
    const seat = game.toMove(state);
    const concealed = trial.concealed(state, seat);
    must(game.toMove(concealed) === seat, `toMove changes when the state is concealed for seat ${seat}`);
    const [truly, seen] = [state, concealed].map((each) => listMoves(game, each).sort((a, b) => a - b));
    const list = (moves: number[]): string => moves.map((move) => trial.moveName(move)).join(' ');
    must(
      isDeepStrictEqual(truly, seen),
      () => `seat ${seat} may play ${list(truly)}, but its concealed state gives ${list(seen)}`,
    );
  }
}

/** Throws for a value that JSON would drop or change, and names where it lies. */
function mustBeJson(value: unknown, path: string, within: readonly object[] = []): void {
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
    return;
  must(
    typeof value === 'object',
    () => `${path} is ${String(value)} (${typeof value}), which JSON cannot hold`,
  );
  must(!within.includes(value), `${path} contains itself, which JSON cannot hold`);
  const isList = Array.isArray(value);
  must(
    isList || [Object.prototype, null].includes(Object.getPrototypeOf(value)),
    () => `${path} is a ${value.constructor.name}; use plain objects and arrays, which JSON can hold`,
  );
  for (const [key, entry] of isList ? value.entries() : Object.entries(value))
    mustBeJson(entry, `${path}.${key}`, [...within, value]);
}

function jsonSafe(trial: Trial): void {
  const check = (state: unknown): void => {
    for (let seat = 0; seat < trial.game.players; seat++)
      mustBeJson(trial.observed(state, seat), `seat ${seat}'s observation`);
  };
  for (const state of trial.somePositions()) check(state);
  check(trial.twin());
}

function samplesAgree(trial: Trial): void {
  const { game, random } = trial;
  // Used again and again, as views and searches use them.
  const sample = game.newState();
  const again = game.newState();
  for (const state of trial.somePositions()) {
    for (let seat = 0; seat < game.players; seat++) {
      const what = `a sample for seat ${seat}`;
      const concealed = trial.concealed(state, seat);
      game.sample(concealed, random, sample);
      trial.mustHoldTheDeck(sample, what);
      game.conceal(sample, seat, again);
      mustEqual(
        game.observe(again, seat),
        trial.observed(state, seat),
        `${what} gives it another observation: observe() shows a hidden card, or sample() moves a known one`,
      );
      mustEqual(
        again,
        trial.concealed(state, seat),
        `${what} conceals to another state: conceal() leaks hidden cards or their order, or leaves old contents`,
      );
      trial.playOn(sample, random);
      trial.mustHoldTheDeck(sample, `${what}, played to the end,`);
    }
  }
}

/** Catches a leak that `sample` preserves, by a second game whose deck has two cards swapped. */
function hidesWhatIsUnseen(trial: Trial): void {
  const { game, deck, random } = trial;
  let others = Array.from({ length: SWAPS }, () => {
    const [one, other] = [random.below(deck.length), random.below(deck.length)];
    const swapped = deck.with(one, deck[other]).with(other, deck[one]);
    return { one, other, seat: random.below(game.players), state: dealtState(game, swapped) };
  });
  for (const state of trial.positions()) {
    const last = trial.history.at(-1);
    const observed = new Map<number, unknown>();
    others = others.filter(({ one, other, seat, state: second }) => {
      if (last) {
        if (game.toMove(second) !== last.seat || !listMoves(game, second).includes(last.move)) return false;
        game.apply(second, last.move);
      }
      if (!observed.has(seat)) observed.set(seat, trial.observed(state, seat));
      if (!isDeepStrictEqual(trial.observed(second, seat), observed.get(seat))) return false;
      mustEqual(
        trial.concealed(second, seat),
        trial.concealed(state, seat),
        `swapping cards ${one + 1} and ${other + 1} of the deck changes nothing that seat ${seat} has observed, ` +
          'yet changes its concealed state: conceal() leaks hidden cards, or observe() omits what the seat knows',
      );
      return true;
    });
  }
}

function equalSamples(trial: Trial): void {
  for (const state of trial.somePositions()) {
    for (let seat = 0; seat < trial.game.players; seat++) {
      const seed = trial.random.below(0xffff);
      const lookalike = trial.sampled(trial.concealed(state, seat));
      const [one, other] = [state, lookalike].map((each) =>
        trial.sampled(trial.concealed(each, seat), new Random(seed)),
      );
      mustEqual(
        [one, trial.facts(one)],
        [other, trial.facts(other)],
        `two games that seat ${seat} cannot tell apart give different samples from one seed: ` +
          'sample() must use only the concealed state and the random stream that it is given',
      );
    }
  }
}

/** Whether any position of the trial gives two different samples. */
export function samplesVary(trial: Trial): boolean {
  for (const state of trial.somePositions()) {
    const concealed = trial.concealed(state, trial.game.toMove(state));
    const draw = (): unknown => {
      const sample = trial.sampled(concealed);
      return [sample, trial.facts(sample)];
    };
    const first = draw();
    for (let left = SAMPLES; left > 0; left--) if (!isDeepStrictEqual(draw(), first)) return true;
  }
  return false;
}

export const KNOWLEDGE_CHECKS: readonly Check[] = [
  { name: 'a concealed state gives the mover the same legal moves', test: sameMoves },
  { name: 'observations are JSON-safe', test: jsonSafe },
  { name: 'samples conserve the deck and conceal back to an equal state', test: samplesAgree },
  { name: 'a concealed state holds no more than the seat has observed', test: hidesWhatIsUnseen },
  { name: 'indistinguishable games give equal samples', test: equalSamples },
];
