import { GAME_OVER } from '../core/game.js';
import { bySeat, dealtState, listMoves } from '../core/play.js';
import { type CheckedRecord, checkRecord, type RecordOptions } from './reader.js';
import { type Forfeit, forfeitingSeats } from './record.js';

export interface ReplayStep {
  readonly player: number;
  /** The legal moves before the step. */
  readonly legal: string[];
  readonly move: string;
  /** The scores after it. */
  readonly scores: number[];
}

export interface Replay {
  readonly steps: ReplayStep[];
  readonly scores: number[];
  /** The seats with the highest reward; after a forfeit, the other agents'; none while the game goes on. */
  readonly winners: number[];
  /** One of the game's endings, `forfeit`, or null if the record stops before the end. */
  readonly ending: string | null;
  readonly forfeit?: Forfeit;
}

/** Checks a parsed record and steps through it. */
export async function replay(record: unknown, options: RecordOptions = {}): Promise<Replay> {
  return replayChecked(await checkRecord(record, options));
}

export function replayChecked({
  record: { forfeit, agents },
  variant: { game },
  deck,
  moves,
}: CheckedRecord): Replay {
  const state = dealtState(game, deck);
  const scores = (): number[] => bySeat(game, (seat) => game.score(state, seat));
  const steps = moves.map((move): ReplayStep => {
    const player = game.toMove(state);
    const legal = listMoves(game, state).map((each) => game.formatMove(each));
    game.apply(state, move);
    return { player, legal, move: game.formatMove(move), scores: scores() };
  });
  const seats = bySeat(game, (seat) => seat);
  if (forfeit) {
    const winners = seats.filter((seat) => !forfeitingSeats(forfeit, agents).includes(seat));
    return { steps, scores: scores(), winners, ending: 'forfeit', forfeit };
  }
  if (game.toMove(state) !== GAME_OVER) return { steps, scores: scores(), winners: [], ending: null };
  const rewards = seats.map((seat) => game.reward(state, seat));
  const winners = seats.filter((seat) => rewards[seat] === Math.max(...rewards));
  return { steps, scores: scores(), winners, ending: game.ending(state) };
}

/**
 * The text board after each number of moves from `first` on, with every card or as `seat` saw it.
 * A game that draws no board shows its observations instead.
 */
export function* boardsOf(
  { variant: { game }, deck, moves }: CheckedRecord,
  { seat, first = 0 }: { readonly seat?: number; readonly first?: number } = {},
): Generator<{ played: number; board: string }> {
  const state = dealtState(game, deck);
  const known = game.newState();
  const seenBy = (viewer: number): string => {
    game.conceal(state, viewer, known);
    return game.draw?.(known) ?? `  seat ${viewer} sees ${JSON.stringify(game.observe(known, viewer))}`;
  };
  const seenByAll = (): string => game.draw?.(state) ?? bySeat(game, seenBy).join('\n');
  for (let played = 0; played <= moves.length; played++) {
    if (played > 0) game.apply(state, moves[played - 1]);
    if (played >= first) yield { played, board: seat === undefined ? seenByAll() : seenBy(seat) };
  }
}
