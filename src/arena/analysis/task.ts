/** The part of `analyze` that runs on the pool's threads: asking an agent about one position. */
import type { Agent } from '../../core/agent.js';
import { quote } from '../../core/errors.js';
import { type Card, GAME_OVER, type Game, type Move } from '../../core/game.js';
import { bySeat, dealtState, listMoves } from '../../core/play.js';
import { Random } from '../../core/random.js';
import { type PlayedMove, SeatView } from '../../core/view.js';
import type { LoadedAgent } from '../agent-source.js';
import { checkedPlayer } from '../match.js';
import { Activity, type Journal } from '../pool/journal.js';
import type { Workplace } from '../pool/worker.js';
import { agentSeed } from '../seeds.js';
import { AnswerReader, type Opinion } from './opinions.js';

export interface Query {
  readonly deck: readonly Card[];
  /** The moves that lead to the position. */
  readonly moves: readonly string[];
  readonly seed: number;
  /** The move that the record has next, if its cost is wanted. */
  readonly played?: string;
}

export interface Verdict {
  /** With the agent's own choice first. */
  readonly opinions: Opinion[];
  /** The choice's value less that of `played`. Absent if the agent gives no values. */
  readonly cost?: number;
}

/** The two searches of a position draw from separate streams. */
const enum Stream {
  Choice,
  Comparison,
}

class Consultation {
  private readonly state: unknown;
  private readonly history: PlayedMove[] = [];
  private readonly seat: number;
  private readonly reader: AnswerReader;

  constructor(
    private readonly game: Game,
    private readonly agent: LoadedAgent,
    private readonly journal: Journal,
    private readonly query: Query,
  ) {
    journal.enter(Activity.Refereeing);
    const state = dealtState(game, query.deck);
    const readerHere = (): AnswerReader => new AnswerReader(game, listMoves(game, state));
    for (const text of query.moves) {
      const move = readerHere().legalMove(text, 'the record');
      this.history.push({ seat: game.toMove(state), move });
      game.apply(state, move);
    }
    this.state = state;
    this.seat = game.toMove(state);
    this.reader = readerHere();
  }

  opinions(): Promise<Opinion[]> {
    const { game, reader } = this;
    return this.withAgent(Stream.Choice, async (player) => {
      if (player.analyze) return reader.opinions(await player.analyze(this.freshView()));
      const move = reader.legalMove(await player.chooseMove(this.freshView()), 'chooseMove()');
      if (player.probabilities) return reader.chances(await player.probabilities(this.freshView()), move);
      return [{ move: game.formatMove(move) }];
    });
  }

  /** The search that chose `best` flatters it, having picked the highest of many noisy values. A new one does not. */
  async cost(best: string, played: string): Promise<number> {
    const only = [best, played].map((text): Move => this.reader.legalMove(text, 'the record'));
    const compared = await this.withAgent(Stream.Comparison, async (player) =>
      this.reader.opinions(await player.analyze?.(this.freshView(), only)),
    );
    const valueOfMove = (text: string): number => {
      const value = compared.find(({ move }) => move === text)?.value;
      if (value !== undefined) return value;
      throw new Error(
        `analyze() gave no value for ${quote(text)}, which it was asked to compare. Give it a larger budget, or use mcts`,
      );
    };
    return valueOfMove(best) - valueOfMove(played);
  }

  /** Also starts the clock of the agent's call that follows. */
  private freshView(): SeatView {
    const view = new SeatView(this.game, this.seat).update(this.state, structuredClone(this.history));
    this.journal.enter(this.seat);
    return view;
  }

  private async withAgent<T>(stream: Stream, ask: (player: Agent) => Promise<T>): Promise<T> {
    // Nothing of the deck, or of the record's place in its file, may reach the agent through its seed.
    const seed = agentSeed(this.query.seed, this.history.length + 1, stream);
    this.journal.enter(this.seat);
    const player = checkedPlayer(await this.agent.create(this.seat, seed));
    const answer = await ask(player);
    await this.release(player, seed);
    return answer;
  }

  /** An agent frees what it holds when a game ends, so it is told of one: random moves on a sample. */
  private async release(player: Agent, seed: number): Promise<void> {
    if (player.gameOver === undefined) return;
    const { game, journal } = this;
    const view = this.freshView();
    journal.enter(Activity.Refereeing);
    const random = new Random(`ending ${seed}`);
    const state = view.sample(random);
    const history = [...view.history];
    for (let seat = game.toMove(state); seat !== GAME_OVER; seat = game.toMove(state)) {
      const move = random.pick(listMoves(game, state));
      history.push({ seat, move });
      game.apply(state, move);
    }
    const scores = bySeat(game, (seat) => game.score(state, seat));
    const rewards = bySeat(game, (seat) => game.reward(state, seat));
    journal.enter(this.seat);
    await player.gameOver({ history, scores, rewards, ending: String(game.ending(state)) });
  }
}

/** Puts a position to the plan's only agent. */
export async function consult(place: Workplace, query: Query): Promise<Verdict> {
  const session = new Consultation(place.variant.game, await place.agent(0), place.journal, query);
  const opinions = await session.opinions();
  const [best] = opinions;
  if (query.played === undefined || best.value === undefined) return { opinions };
  return { opinions, cost: best.move === query.played ? 0 : await session.cost(best.move, query.played) };
}
