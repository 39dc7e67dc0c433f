import { performance } from 'node:perf_hooks';
import type { Agent } from '../core/agent.js';
import { InputError } from '../core/errors.js';
import { causeOf } from '../core/fault.js';
import { type MoveBuffer, moveBuffer, type Variant } from '../core/game.js';
import { bySeat } from '../core/play.js';
import { SeatView } from '../core/view.js';
import type { LoadedAgent } from '../loading/agent-source.js';
import { userFrames } from '../loading/modules/import.js';
import { Activity, type Journal, MAX_GAME_LENGTH } from './journal.js';
import { LazyView } from './lazy-view.js';
import type { GameResult, Plan } from './plan.js';
import { judge, Referee } from './referee.js';

/** A seat's figures in `GameResult.effort`. */
export const enum Effort {
  Moves,
  Decisions,
  Milliseconds,
  Words,
}

interface Failure {
  readonly seat: number;
  readonly error: unknown;
}

export function checkedPlayer(player: Agent): Agent {
  if (typeof player?.chooseMove === 'function') return player;
  throw new Error('`create` must return { chooseMove(view) }');
}

/** Plays the games of a plan, one at a time. Answers are awaited only when they are promises: most are not. */
export class Match {
  readonly #variant: Variant;
  readonly #agents: readonly LoadedAgent[];
  readonly #referee: Referee;
  readonly #legal: MoveBuffer;
  /** By agent and seat, so that an agent that keeps a view can never see another's cards in it. */
  readonly #views: (SeatView | LazyView)[][];

  constructor(plan: Plan, variant: Variant, agents: readonly LoadedAgent[]) {
    this.#variant = variant;
    this.#agents = agents;
    this.#referee = new Referee(plan, variant);
    this.#legal = moveBuffer(variant.game);
    this.#views = plan.agents.map(({ origin }) =>
      bySeat(variant.game, (seat) =>
        origin === 'built-in' && plan.game.bundle === undefined
          ? new LazyView(this.#referee.episode, seat)
          : new SeatView(variant.game, seat),
      ),
    );
  }

  async play(index: number, journal: Journal): Promise<GameResult> {
    const referee = this.#referee;
    const effort = new Array<number>(this.#variant.game.players * Effort.Words).fill(0);
    const players: Agent[] = [];
    journal.startGame(index);
    journal.enter(Activity.Refereeing);
    referee.start(index);
    const inPlay =
      (await this.#seat(players, effort, journal)) ?? (await this.#playOut(players, effort, journal));
    const result = this.#result(inPlay, effort);
    const atEnd = await this.#announce(players, result, journal);
    journal.enter(Activity.Refereeing);
    return atEnd && !inPlay ? this.#result(atEnd, effort) : result;
  }

  async #seat(players: Agent[], effort: number[], journal: Journal): Promise<Failure | undefined> {
    for (const [seat, agent] of this.#referee.seating.agents.entries()) {
      const seed = this.#referee.seedOf(seat);
      journal.enter(seat, this.#agents[agent].startsPrograms);
      const start = performance.now();
      try {
        const created = this.#agents[agent].create(seat, seed);
        players.push(checkedPlayer(created instanceof Promise ? await created : created));
      } catch (error) {
        return { seat, error };
      }
      effort[seat * Effort.Words + Effort.Milliseconds] += performance.now() - start;
    }
    return undefined;
  }

  async #playOut(players: Agent[], effort: number[], journal: Journal): Promise<Failure | undefined> {
    const { definition } = this.#variant;
    const { episode, seating } = this.#referee;
    const views = seating.agents.map((agent, seat) => this.#views[agent][seat]);
    journal.enter(Activity.Refereeing);
    let clock = performance.now();
    for (let moves = 0, seat = episode.toMove; seat >= 0; seat = episode.toMove) {
      const view = views[seat];
      const isLazy = view instanceof LazyView;
      if (isLazy) view.update();
      else episode.view(seat, view);
      const legal = isLazy ? view.moves : this.#legal;
      if (view.moveCount === 0 || ++moves > MAX_GAME_LENGTH) {
        const fault =
          view.moveCount === 0 ? 'has no legal move' : `is not over after ${MAX_GAME_LENGTH} moves`;
        throw new InputError(`a game of ${definition.name} ${fault}. Run \`deckhand check\` on it.`);
      }
      const figures = seat * Effort.Words;
      effort[figures + Effort.Moves]++;
      if (view.moveCount > 1) effort[figures + Effort.Decisions]++;
      let choice: number;
      journal.enter(seat);
      // Between built-in code, the referee's work takes no longer than a second look at the clock would.
      const start = isLazy ? clock : performance.now();
      try {
        let answer = players[seat].chooseMove(view);
        if (typeof answer === 'object') answer = await answer;
        // Built-in agents answer a forced move at once, and in some games most moves are forced.
        if (!isLazy || view.moveCount > 1) clock = performance.now();
        effort[figures + Effort.Milliseconds] += clock - start;
        choice = isLazy ? view.choiceOf(answer) : judge(episode, answer, legal);
      } catch (error) {
        return { seat, error };
      }
      journal.enter(Activity.Refereeing);
      journal.noteMove(choice);
      this.#referee.play(legal, choice);
    }
    return undefined;
  }

  async #announce(players: Agent[], result: GameResult, journal: Journal): Promise<Failure | undefined> {
    let failure: Failure | undefined;
    for (const [seat, player] of players.entries()) {
      if (player.gameOver === undefined) continue;
      journal.enter(seat);
      try {
        await player.gameOver({
          history: this.#referee.episode.historySeenBy(seat),
          scores: [...result.scores],
          rewards: [...result.rewards],
          ending: result.ending,
        });
      } catch (error) {
        failure ??= { seat, error };
      }
    }
    return failure;
  }

  #result(failure: Failure | undefined, effort: number[]): GameResult {
    if (failure === undefined) return this.#referee.result(undefined, effort);
    const { seat, error } = failure;
    const cause = causeOf(error, this.#agents[this.#referee.seating.agents[seat]].unlocated);
    return { ...this.#referee.result({ seat, cause }, effort), trace: userFrames(error) };
  }
}
