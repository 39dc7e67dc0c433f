/** Asking an agent about one position, outside a game. It runs on the pool's threads. */
import type { Agent } from '../core/agent.js';
import { quote } from '../core/errors.js';
import { type Card, GAME_OVER, type Game, type Move } from '../core/game.js';
import { bySeat, dealtState, listMoves } from '../core/play.js';
import { Random } from '../core/random.js';
import { copyHistory, type PlayedMove, SeatView } from '../core/view.js';
import type { LoadedAgent } from '../loading/agent-source.js';
import { Activity, type Journal } from '../match/journal.js';
import { checkedPlayer } from '../match/match.js';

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
  readonly legal: readonly Move[];
  private readonly state: unknown;
  private readonly history: PlayedMove[] = [];
  private readonly view: SeatView;

  /** The position is given in notation, since a game's move codes may differ between threads. */
  constructor(
    readonly game: Game,
    private readonly agent: LoadedAgent,
    private readonly journal: Journal,
    deck: readonly Card[],
    moves: readonly string[],
  ) {
    journal.enter(Activity.Refereeing);
    this.state = dealtState(game, deck);
    for (const text of moves) {
      const move = this.codeOf(text);
      this.history.push({ seat: game.toMove(this.state), move });
      game.apply(this.state, move);
    }
    this.legal = listMoves(game, this.state);
    this.view = new SeatView(game, game.toMove(this.state));
  }

  /** This thread's code of a move that is known to be legal. */
  codeOf(text: string): Move {
    const { game } = this;
    const move = listMoves(game, this.state).find((each) => game.formatMove(each) === text);
    if (move === undefined) throw new Error(`the game, played again, does not allow ${quote(text)}`);
    return move;
  }

  /** Also starts the clock of the agent's call that follows. */
  freshView(): SeatView {
    const view = this.view.update(this.state, this.history);
    this.journal.enter(view.seat);
    return view;
  }

  /** Creates the agent afresh for one question. */
  async withAgent<T>(seed: number, ask: (player: Agent) => Promise<T>): Promise<T> {
    this.journal.enter(this.view.seat, this.agent.startsPrograms);
    const player = checkedPlayer(await this.agent.create(this.view.seat, seed));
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
    const { game, journal } = this;
    journal.enter(Activity.Refereeing);
    const random = new Random(`ending ${seed}`);
    const state = this.view.update(this.state).sample(random);
    const history = copyHistory(this.history);
    for (let seat = game.toMove(state); seat !== GAME_OVER; seat = game.toMove(state)) {
      const move = random.pick(listMoves(game, state));
      history.push({ seat, move });
      game.apply(state, move);
    }
    const scores = bySeat(game, (seat) => game.score(state, seat));
    const rewards = bySeat(game, (seat) => game.reward(state, seat));
    journal.enter(this.view.seat);
    await player.gameOver({ history, scores, rewards, ending: String(game.ending(state)) });
  }
}
