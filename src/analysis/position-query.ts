/** Asking an agent about one position, outside a game. It runs on the pool's threads. */

import type { Agent } from '../core/agent.js';
import { Episode } from '../core/episode.js';
import { quote } from '../core/errors.js';
import type { Card } from '../core/game.js';
import { Random } from '../core/random.js';
import type { SeatView } from '../core/view.js';
import type { LoadedAgent } from '../loading/agent-source.js';
import { Activity } from '../match/journal.js';
import { checkedPlayer } from '../match/match.js';
import type { WorkerContext } from '../workers/pool/context.js';

/** Wide enough for probabilities that were computed in single precision. */
const SUM_TOLERANCE = 1e-5;

/** What `probabilities` returned for so many legal moves, checked. */
export function checkedChances(answer: unknown, moves: number): number[] {
  const chances = Array.from((answer ?? []) as ArrayLike<number>);
  const valid = chances.every((chance) => typeof chance === 'number' && chance >= 0);
  const sum = valid ? chances.reduce((total, chance) => total + chance, 0) : 0;
  if (chances.length === moves && Math.abs(sum - 1) <= SUM_TOLERANCE) return chances;
  throw new Error(
    `probabilities() must give ${moves} numbers from 0 to 1 that add up to 1, not ${quote(chances)}`,
  );
}

export class PositionQuery {
  readonly episode: Episode;
  private view: SeatView | undefined;

  /** The position is given in notation, since a game's move codes may differ between threads. */
  constructor(
    private readonly context: WorkerContext,
    private readonly agent: LoadedAgent,
    deck: readonly Card[],
    moves: readonly string[],
  ) {
    context.journal.enter(Activity.Refereeing);
    this.episode = Episode.of(context.variant.game, deck);
    for (const text of moves) this.episode.play(this.episode.moveNamed(text));
  }

  /** Also starts the clock of the agent's call that follows. */
  freshView(): SeatView {
    this.view = this.episode.view(this.episode.toMove, this.view);
    this.context.journal.enter(this.view.seat);
    return this.view;
  }

  /** Creates the agent afresh for one question. */
  async withAgent<T>(seed: number, ask: (player: Agent) => Promise<T>): Promise<T> {
    const seat = this.episode.toMove;
    this.context.journal.enter(seat, this.agent.startsPrograms);
    const player = checkedPlayer(await this.agent.create(seat, seed));
    const answer = await ask(player).catch(async (error: unknown) => {
      await this.release(player, seed).catch(() => {});
      throw error;
    });
    await this.release(player, seed);
    return answer;
  }

  /** An agent frees what it holds when a game ends, so it is told of one: random moves on a sample. */
  private async release(player: Agent, seed: number): Promise<void> {
    if (player.gameOver === undefined) return;
    const { episode } = this;
    const { journal } = this.context;
    const seat = episode.toMove;
    journal.enter(Activity.Refereeing);
    const random = new Random(`ending ${seed}`);
    const ending = new Episode(episode.game);
    episode.view(seat).sample(random, ending.state);
    ending.history = episode.historySeenBy(seat);
    while (!ending.isOver) ending.play(random.pick(ending.legalMoves));
    const end = { history: ending.history, ...ending.result };
    journal.enter(seat);
    await player.gameOver(end);
  }
}
