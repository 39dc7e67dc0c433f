import { InputError, messageOf } from '../core/errors.js';
import type { Features } from '../core/features.js';
import type { Game, MoveBuffer } from '../core/game.js';
import { dealtState, shuffledDeck } from '../core/play.js';
import { Random } from '../core/random.js';
import { DenseNetwork } from './dense-network.js';
import { Encoder } from './encoder.js';
import { fitModel, type ModelContext, shippedModel } from './fit.js';
import { Heap } from './kernels/heap.js';
import { type Model, readModel } from './model.js';
import { loadNetworks, type Network, type NetworkFactory } from './network.js';

const TRIAL_MOVES = 8;

/** A trained network, for an agent to ask. Its answers are written over by the next question. */
export interface Advisor {
  /** The legal moves, and their log-odds, as `rate` last found them. */
  readonly moves: MoveBuffer;
  readonly logits: Float64Array;
  /** Rates the legal moves of a state concealed for the mover, and returns how many there are. */
  rate(concealed: unknown): number;
  /** Writes the reward that each seat can expect from a state concealed for the mover. */
  evaluate(concealed: unknown, rewards: Float64Array): void;
}

class NetworkAdvisor implements Advisor {
  readonly moves: MoveBuffer;
  readonly logits: Float64Array;
  private readonly encoder: Encoder;
  private readonly network: Network;
  private readonly decision: number;

  constructor(
    private readonly game: Game,
    features: Features,
    weights: Float32Array,
    networkOf: NetworkFactory,
  ) {
    const heap = new Heap();
    const address = heap.allocate(weights.length);
    heap.floatsAt(address, weights.length).set(weights);
    this.network = networkOf(heap, address, game.maxMoves);
    this.encoder = new Encoder(heap, game, features);
    this.decision = heap.allocate(this.encoder.wordsFor(game.maxMoves));
    this.moves = this.encoder.legal;
    this.logits = new Float64Array(game.maxMoves);
  }

  rate(concealed: unknown): number {
    const { encoder, network, logits } = this;
    encoder.pack(concealed, this.decision);
    network.forward(this.decision);
    for (let index = 0; index < encoder.count; index++) logits[index] = network.logits[index];
    return encoder.count;
  }

  evaluate(concealed: unknown, rewards: Float64Array): void {
    const { game, network } = this;
    const { kind, min, max } = game.rewards;
    this.encoder.packPosition(concealed, this.decision);
    network.forward(this.decision);
    let sum = 0;
    for (let step = 0; step < game.players; step++) sum += min + (max - min) * network.values[step];
    // The network judges each seat apart, so its figures are made to add up.
    for (let step = 0, mover = game.toMove(concealed); step < game.players; step++) {
      const reward = min + (max - min) * network.values[step];
      rewards[(mover + step) % game.players] = kind === 'win' ? reward / sum : reward - sum / game.players;
    }
  }
}

/** Rates a game's first moves, so that a model that cannot play is refused before it forfeits any. */
function tryOut(advisor: Advisor, game: Game): void {
  const random = new Random('trial');
  const state = dealtState(game, shuffledDeck(game, random));
  const concealed = game.newState();
  for (let moves = 0; moves < TRIAL_MOVES && game.toMove(state) >= 0; moves++) {
    game.conceal(state, game.toMove(state), concealed);
    game.apply(state, advisor.moves[random.below(advisor.rate(concealed))]);
  }
}

function fittedModel(context: ModelContext, path: string): Model & { features: Features } {
  const model = readModel(path || shippedModel(context.gameName, context.rules));
  return { ...model, features: fitModel(model, path ? `the model ${path}` : 'the shipped model', context) };
}

/**
 * Loads the model at `path` or, if that is empty, the one shipped for the game and its rules. Call it in an
 * agent's `load`. It takes only the standard network, which needs no TensorFlow.js.
 */
export function loadAdvisor(context: ModelContext, path: string = ''): Advisor {
  const { architecture, features, weights } = fittedModel(context, path);
  const { shape } = architecture;
  if (shape === undefined)
    throw new InputError(`the model ${path} has layers of its own, so it needs \`await loadAnyAdvisor()\`.`);
  const networkOf: NetworkFactory = (heap, at, maxMoves) => new DenseNetwork(heap, shape, at, maxMoves);
  return new NetworkAdvisor(context.game, features, weights, networkOf);
}

/** As `loadAdvisor`, for any layers model that has the documented inputs and outputs. */
export async function loadAnyAdvisor(context: ModelContext, path: string = ''): Promise<Advisor> {
  const { architecture, features, weights } = fittedModel(context, path);
  try {
    const advisor = new NetworkAdvisor(
      context.game,
      features,
      weights,
      await loadNetworks(architecture, 'simd'),
    );
    if (architecture.shape === undefined) tryOut(advisor, context.game);
    return advisor;
  } catch (error) {
    throw new InputError(
      `cannot use the model ${path}: ${messageOf(error).split('\n')[0].replace(/\.?$/, '.')}`,
    );
  }
}
