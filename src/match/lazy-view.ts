import type { Episode } from '../core/episode.js';
import { type Game, type Move, type MoveBuffer, moveBuffer } from '../core/game.js';
import type { Random } from '../core/random.js';
import { type PlayedMove, SeatView, type View } from '../core/view.js';

/**
 * The mover's view, which conceals the state only if it is read. Until then it refers to the true state, and a view
 * that was kept would show later games, so only built-in agents get one. It lists the moves from the true state,
 * which only built-in games are known to allow.
 */
export class LazyView implements View {
  readonly game: Game;
  moveCount = 0;
  /** The referee judges the answer by this same list. */
  readonly moves: MoveBuffer;
  readonly #episode: Episode;
  readonly #view: SeatView;
  #isConcealed = false;

  constructor(
    episode: Episode,
    readonly seat: number,
  ) {
    this.game = episode.game;
    this.moves = moveBuffer(episode.game);
    this.#episode = episode;
    this.#view = new SeatView(episode.game, seat);
  }

  /** Call it whenever the seat comes to move. */
  update(): this {
    this.moveCount = this.game.legalMoves(this.#episode.state, this.moves);
    this.#isConcealed = false;
    return this;
  }

  get state(): unknown {
    return this.#concealed().state;
  }

  get observation(): unknown {
    return this.#concealed().observation;
  }

  get history(): readonly PlayedMove[] {
    return this.#concealed().history;
  }

  get legalMoves(): Move[] {
    return this.#concealed().legalMoves;
  }

  moveAt(index: number): Move {
    return this.moves[index];
  }

  sample(random: Random, into?: unknown): unknown {
    return this.#concealed().sample(random, into);
  }

  #concealed(): SeatView {
    if (!this.#isConcealed) this.#episode.view(this.seat, this.#view);
    this.#isConcealed = true;
    return this.#view;
  }
}
