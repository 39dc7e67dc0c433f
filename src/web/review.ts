/** A record, as the page lists it and steps through it. */

import { InputError } from '../core/errors.js';
import type { Variant } from '../core/game.js';
import { bySeat, dealtState, listMoves } from '../core/play.js';
import {
  distinctNames,
  frameOf,
  type LogEntry,
  type Outcome,
  openFrameOf,
  outcomeOf,
  playAndTell,
} from '../play/frame.js';
import type { CheckedRecord } from '../records/check.js';
import { forfeitRewards } from '../records/record.js';
import type { Frame, GameFacts, RecordSummary, Review } from './api.js';

const MAX_MOVES = 5000;

export function factsOf({ definition, rules, game }: Variant, names: readonly string[]): GameFacts {
  const { drawing = null, wait } = game.commentary ?? {};
  return {
    game: definition.name,
    drawing,
    rules,
    rewards: game.rewards,
    names,
    waitMove: wait === undefined ? null : game.formatMove(wait),
  };
}

function namesOf({ record, variant }: CheckedRecord): string[] {
  return distinctNames(record.agents ?? bySeat(variant.game, (seat) => `Seat ${seat}`));
}

/** The state after so many of a record's moves. */
export function stateAfter({ variant: { game }, deck, moves }: CheckedRecord, count: number): unknown {
  const state = dealtState(game, deck);
  for (const move of moves.slice(0, count)) game.apply(state, move);
  return state;
}

function outcomeAt(entry: CheckedRecord, state: unknown): Outcome | null {
  const {
    record,
    variant: { game },
  } = entry;
  const names = namesOf(entry);
  if (!record.forfeit) return outcomeOf(game, state, names);
  const { seat, cause } = record.forfeit;
  const rewards = forfeitRewards(game, record.forfeit, record.agents);
  return {
    scores: bySeat(game, (each) => game.score(state, each)),
    rewards,
    ending: 'forfeit',
    text: `${names[seat]} forfeited, by ${cause}`,
  };
}

export function summaryOf(entry: CheckedRecord, place: number): RecordSummary {
  const { record, moves } = entry;
  return {
    place,
    game: record.game,
    names: namesOf(entry),
    moves: moves.length,
    outcome: outcomeAt(entry, stateAfter(entry, moves.length)),
  };
}

export function reviewOf(entry: CheckedRecord, view: number | 'all'): Review {
  const { variant, deck, moves } = entry;
  const { game } = variant;
  if (moves.length > MAX_MOVES)
    throw new InputError(
      `this game is over the limit of ${MAX_MOVES} moves. \`deckhand replay\` can show it.`,
    );
  if (view !== 'all' && view >= game.players) throw new InputError(`this game has no seat ${view}.`);
  const names = namesOf(entry);
  const state = dealtState(game, deck);
  const frames: Frame[] = [];
  const log: LogEntry[] = [];
  const decisions: number[] = [];
  for (let played = 0; played <= moves.length; played++) {
    frames.push(view === 'all' ? openFrameOf(game, state, played) : frameOf(game, state, view, played));
    if (listMoves(game, state).length > 1) decisions.push(played);
    if (played < moves.length)
      log.push(playAndTell(game, state, moves[played], view === 'all' ? game.toMove(state) : view, names));
  }
  return { ...factsOf(variant, names), frames, log, decisions, outcome: outcomeAt(entry, state) };
}
