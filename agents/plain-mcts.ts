/**
 * Single-observer information-set MCTS, as in Cowling, Powley and Whitehouse, "Information Set Monte
 * Carlo Tree Search" (2012). An edge is a seat and a move; forced moves get nodes too.
 *
 * A fixed ruler: results are compared across releases, so its play must never change.
 */
import {
  type Agent,
  defineAgent,
  GAME_OVER,
  type Game,
  type Move,
  playOut,
  type Random,
  type View,
} from 'deckhand/agent';

/** A node's integers. Node 0 is the root, so 0 also stands for "no node". */
const enum Link {
  /** move << SeatBits | seat */
  Edge,
  FirstChild,
  Sibling,
  /** How often the move was legal when its parent was visited. */
  Available,
  Words,
}

/** A node's figures, at the same offset in a second array. */
const enum Figure {
  Visits,
  Total,
  Mean,
  /** 1 / √visits */
  Spread,
}

const enum Edge {
  SeatBits = 3,
  SeatMask = 7,
}

/** Storage for searches of one size. A search clears what it uses, so games and seats share it. */
class Search {
  readonly #game: Game;
  readonly #iterations: number;
  readonly #links: Int32Array;
  readonly #figures: Float64Array;
  /** c × √ln n, for each availability count n. */
  readonly #exploration: Float64Array;
  readonly #path: Int32Array;
  readonly #moves: Int32Array;
  /** An edge is untried at the current node while its entry equals `#stamp`. */
  readonly #untried: Int32Array;
  readonly #payoffs: Float64Array;
  readonly #state: unknown;
  #stamp = 0;
  #end = 0;

  constructor(game: Game, iterations: number, c: number) {
    this.#game = game;
    this.#iterations = iterations;
    this.#links = new Int32Array((iterations + 1) * Link.Words);
    this.#figures = new Float64Array((iterations + 1) * Link.Words);
    this.#exploration = new Float64Array(iterations + 2).map((_, n) => c * Math.sqrt(Math.log(n)));
    this.#path = new Int32Array(iterations + 1);
    this.#moves = new Int32Array(game.maxMoves);
    this.#untried = new Int32Array(game.moveCodes << Edge.SeatBits);
    this.#payoffs = new Float64Array(game.players);
    this.#state = game.newState();
  }

  /** The most visited move. */
  run(view: View, random: Random): Move {
    const links = this.#links;
    const figures = this.#figures;
    links[Link.FirstChild] = 0;
    this.#end = Link.Words;
    for (let left = this.#iterations; left > 0; left--) {
      // 1. Deal the hidden cards afresh.
      const state = view.sample(random, this.#state);
      // 2. Descend, and add one node.
      const depth = this.#descend(state, random);
      // 3. Play at random to the end.
      playOut(this.#game, state, random);
      // 4. Credit each mover on the way with its own reward.
      this.#backUp(state, depth);
    }
    let best = links[Link.FirstChild];
    for (let child = best; child !== 0; child = links[child + Link.Sibling]) {
      if (figures[child + Figure.Visits] > figures[best + Figure.Visits]) best = child;
    }
    return links[best + Link.Edge] >> Edge.SeatBits;
  }

  /** Follows UCB1 until a node has an untried move. Returns the length of the path. */
  #descend(state: unknown, random: Random): number {
    const game = this.#game;
    const links = this.#links;
    const figures = this.#figures;
    const exploration = this.#exploration;
    const moves = this.#moves;
    const untried = this.#untried;
    let depth = 0;
    let node = 0;
    let fresh = 0;
    for (let seat = game.toMove(state); fresh === 0 && seat !== GAME_OVER; seat = game.toMove(state)) {
      const stamp = this.#nextStamp();
      fresh = game.legalMoves(state, moves);
      for (let index = 0; index < fresh; index++) untried[(moves[index] << Edge.SeatBits) | seat] = stamp;
      let best = 0;
      let bestValue = -1;
      for (let child = links[node + Link.FirstChild]; child !== 0; child = links[child + Link.Sibling]) {
        const edge = links[child + Link.Edge];
        if (untried[edge] !== stamp) continue;
        untried[edge] = 0;
        fresh--;
        const bonus = exploration[++links[child + Link.Available]] * figures[child + Figure.Spread];
        const value = figures[child + Figure.Mean] + bonus;
        if (value > bestValue) {
          bestValue = value;
          best = child;
        }
      }
      node = fresh === 0 ? best : this.#expand(node, seat, random.below(fresh));
      this.#path[depth++] = node;
      game.apply(state, links[node + Link.Edge] >> Edge.SeatBits);
    }
    return depth;
  }

  #nextStamp(): number {
    if (this.#stamp === 0x3fffffff) {
      this.#untried.fill(0);
      this.#stamp = 0;
    }
    return ++this.#stamp;
  }

  /** Adds a child for the untried move that comes after `skip` others. */
  #expand(parent: number, seat: number, skip: number): number {
    const links = this.#links;
    let edge = 0;
    for (let index = 0, left = skip; left >= 0; index++) {
      edge = (this.#moves[index] << Edge.SeatBits) | seat;
      if (this.#untried[edge] === this.#stamp) left--;
    }
    const node = this.#end;
    this.#end += Link.Words;
    links[node + Link.Edge] = edge;
    links[node + Link.FirstChild] = 0;
    links[node + Link.Sibling] = links[parent + Link.FirstChild];
    links[node + Link.Available] = 1;
    links[parent + Link.FirstChild] = node;
    this.#figures[node + Figure.Visits] = this.#figures[node + Figure.Total] = 0;
    return node;
  }

  #backUp(state: unknown, depth: number): void {
    const game = this.#game;
    const figures = this.#figures;
    const payoffs = this.#payoffs;
    // Rewards are scaled to 0…1, so that `c` means the same in a game that pays chips.
    const { min, max } = game.rewards;
    for (let seat = 0; seat < payoffs.length; seat++)
      payoffs[seat] = (game.reward(state, seat) - min) / (max - min);
    for (let step = 0; step < depth; step++) {
      const node = this.#path[step];
      const share = 1 / ++figures[node + Figure.Visits];
      figures[node + Figure.Total] += payoffs[this.#links[node + Link.Edge] & Edge.SeatMask];
      figures[node + Figure.Mean] = figures[node + Figure.Total] * share;
      figures[node + Figure.Spread] = Math.sqrt(share);
    }
  }
}

export default defineAgent({
  summary: 'Textbook information-set search with random playouts. A fixed ruler.',
  version: 1,
  options: {
    iterations: {
      type: 'integer',
      default: 1000,
      min: 1,
      max: 10_000_000,
      summary: 'Playouts for each move',
    },
    c: { type: 'number', default: 0.7, min: 0, max: 100, summary: 'Weight of exploration in UCB1' },
  },
  load: ({ game, options }): Search => new Search(game, options.iterations, options.c),
  create: ({ loaded: search, random }): Agent => ({
    chooseMove: (view: View): Move => (view.moveCount === 1 ? view.moveAt(0) : search.run(view, random)),
  }),
});
