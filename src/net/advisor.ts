import { Encoding } from '../core/features.js';
import type { Game, MoveBuffer } from '../core/game.js';
import { checkFit, featuresOf, readModel, shippedModel, type Wearer } from './model.js';
import { Network } from './network.js';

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

  constructor(
    private readonly game: Game,
    private readonly encoding: Encoding,
    private readonly network: Network,
  ) {
    this.moves = encoding.legal;
    this.logits = new Float64Array(game.maxMoves);
  }

  rate(concealed: unknown): number {
    this.network.rate(this.encoding.read(concealed), this.logits);
    return this.encoding.count;
  }

  evaluate(concealed: unknown, rewards: Float64Array): void {
    const { game, network } = this;
    const { features, position } = this.encoding;
    const { kind, min, max } = game.rewards;
    features.position(concealed, position.fill(0));
    network.evaluate(position);
    let sum = 0;
    for (let step = 0; step < game.players; step++) sum += min + (max - min) * network.values[step];
    // The network judges each seat apart, so its figures are made to add up.
    for (let step = 0, mover = game.toMove(concealed); step < game.players; step++) {
      const reward = min + (max - min) * network.values[step];
      rewards[(mover + step) % game.players] = kind === 'win' ? reward / sum : reward - sum / game.players;
    }
  }
}

/** Loads the model at `path` or, if that is empty, the one shipped for the game. Call it in an agent's `load`. */
export function loadAdvisor(context: Wearer, path: string = ''): Advisor {
  const { game, gameName } = context;
  const features = featuresOf(game, gameName);
  const model = readModel(path || shippedModel(gameName));
  checkFit(model, path ? `the model ${path}` : 'the shipped model', context);
  return new NetworkAdvisor(
    game,
    new Encoding(game, features),
    new Network(model.facts.shape, model.weights),
  );
}
