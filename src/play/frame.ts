/** A game as one seat is shown it. All of it is made from the concealed state, so it holds no hidden card. */
import { GAME_OVER, type Game, type Move } from '../core/game.js';
import { bySeat } from '../core/play.js';
import { SeatView } from '../core/view.js';

export interface Frame<Observation = unknown, Preview = unknown, Secrets = unknown> {
  /** The moves so far. */
  readonly moves: number;
  /** Null once the game is over. */
  readonly toMove: number | null;
  readonly observation: Observation;
  /** The text board. */
  readonly board: string;
  /** Empty unless the seat is to move. */
  readonly legal: readonly string[];
  /** What some of the legal moves would do, by move. */
  readonly previews: Readonly<Record<string, Preview>>;
  /** The hidden cards, only where a record is reviewed with all cards shown. */
  readonly secrets?: Secrets;
}

export interface LogEntry {
  readonly seat: number;
  readonly move: string;
  /** What happened, as a sentence. */
  readonly text: string;
  /** As in a frame's `previews`. */
  readonly preview?: unknown;
}

export interface Outcome {
  readonly scores: readonly number[];
  readonly rewards: readonly number[];
  readonly ending: string;
  /** How it ended and who won, in a sentence or two. */
  readonly text: string;
}

export function frameOf(game: Game, state: unknown, seat: number, moves: number): Frame {
  const view = new SeatView(game, seat).update(state);
  const { observation, legalMoves } = view;
  const previews = legalMoves.map((move) => [
    game.formatMove(move),
    game.commentary?.preview?.(view.state, move),
  ]);
  const toMove = game.toMove(state);
  return {
    moves,
    toMove: toMove === GAME_OVER ? null : toMove,
    observation,
    board: game.draw?.(view.state) ?? JSON.stringify(observation, null, 1),
    legal: legalMoves.map((move) => game.formatMove(move)),
    previews: Object.fromEntries(previews.filter(([, preview]) => preview !== undefined)),
  };
}

/** With all cards shown, from the side of the seat to move. */
export function openFrameOf(game: Game, state: unknown, moves: number): Frame {
  const frame = frameOf(game, state, Math.max(0, game.toMove(state)), moves);
  return { ...frame, board: game.draw?.(state) ?? frame.board, secrets: game.commentary?.secrets(state) };
}

/** Plays a move on `state`, and tells it as `viewer` saw it. */
export function playAndTell(
  game: Game,
  state: unknown,
  move: Move,
  viewer: number,
  names: readonly string[],
): LogEntry {
  const seat = game.toMove(state);
  const notation = game.formatMove(move);
  const view = new SeatView(game, viewer);
  const before = game.commentary && view.update(state).observation;
  const preview = game.commentary?.preview?.(view.state, move);
  game.apply(state, move);
  const told = game.commentary?.tell({ move, before, after: view.update(state).observation, names });
  return { seat, move: notation, text: told ?? `${names[seat]} played ${notation}.`, preview };
}

function verdict(game: Game, rewards: readonly number[], names: readonly string[]): string {
  const best = Math.max(...rewards);
  const winners = names.filter((_, seat) => rewards[seat] === best);
  if (winners.length === names.length) return 'It is a draw.';
  if (winners.length > 1) return `${winners.join(' and ')} share the win.`;
  return `${winners[0]} won${game.rewards.kind === 'chips' ? ` ${best} ${best === 1 ? 'chip' : 'chips'}` : ''}.`;
}

export function outcomeOf(game: Game, state: unknown, names: readonly string[]): Outcome | null {
  if (game.toMove(state) !== GAME_OVER) return null;
  const ending = String(game.ending(state));
  const rewards = bySeat(game, (seat) => game.reward(state, seat));
  const how = game.commentary?.endings[ending] ?? `The game ended: ${ending}.`;
  return {
    scores: bySeat(game, (seat) => game.score(state, seat)),
    rewards,
    ending,
    text: `${how} ${verdict(game, rewards, names)}`,
  };
}

/** Copies of one agent get their seats' numbers. */
export function distinctNames(names: readonly string[]): string[] {
  const isRepeated = (name: string): boolean => names.indexOf(name) !== names.lastIndexOf(name);
  return names.map((name, seat) => (isRepeated(name) ? `${name} ${seat}` : name));
}
