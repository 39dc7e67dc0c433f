/** Gathering experience. It runs on the pool's threads. */

import type { Agent } from '../core/agent.js';
import { InputError, quote } from '../core/errors.js';
import { Encoding } from '../core/features.js';
import { GAME_OVER, type Variant } from '../core/game.js';
import { bySeat } from '../core/play.js';
import { Random } from '../core/random.js';
import type { LoadedAgent } from '../loading/agent-source.js';
import { Activity } from '../match/journal.js';
import { Match } from '../match/match.js';
import { Schedule } from '../match/schedule.js';
import { featuresOf } from '../net/model.js';
import { Network, softmax } from '../net/network.js';
import type { Shape } from '../net/shape.js';
import type { WorkerContext } from '../workers/pool/context.js';
import { Environment } from './environment.js';
import { type Decision, type Experience, Recorder } from './experience.js';

const LANES = 8;

/** One share of an update's games. All that is played follows from it. */
export interface Errand {
  readonly seed: number;
  /** Games are begun until so many decisions are recorded, and then played to their end. */
  readonly decisions: number;
  readonly lambda: number;
  readonly shape: Shape;
  readonly weights: Float32Array;
  readonly magnet?: Float32Array;
  /** An earlier network, which then plays all seats but one. */
  readonly past?: Float32Array;
}

export interface Haul extends Experience {
  readonly milliseconds: number;
}

interface Kit {
  readonly environment: Environment;
  readonly recorder: Recorder;
}

const kits = new WeakMap<Variant, Kit>();

class Actor {
  private readonly network: Network;
  private readonly magnet?: Network;
  private readonly chances: Float64Array;

  constructor(
    { shape, weights, magnet }: Pick<Errand, 'shape' | 'weights' | 'magnet'>,
    maxMoves: number,
    private readonly random: Random,
  ) {
    this.network = new Network(shape, weights);
    this.magnet = magnet && new Network(shape, magnet);
    this.chances = new Float64Array(maxMoves);
  }

  choose(decision: Decision): number {
    return this.random.weighted(this.chancesOf(this.network, decision));
  }

  /** Chooses, and adds the decision to a seat's trail through its game. */
  learn(decision: Decision, recorder: Recorder, trail: number[]): number {
    if (this.magnet) recorder.addMagnet(this.chancesOf(this.magnet, decision));
    const action = this.choose(decision);
    trail.push(recorder.add(decision, action, this.chances[action], this.network.values));
    return action;
  }

  private chancesOf(network: Network, decision: Decision): Float64Array {
    network.rate(decision, this.chances);
    softmax(this.chances, decision.count);
    return this.chances.subarray(0, decision.count);
  }
}

function playSelf({ journal }: WorkerContext, errand: Errand, { environment, recorder }: Kit): void {
  const { players, positionSize, moveSize, maxMoves } = environment;
  const random = new Random(`moves ${errand.seed}`);
  const learner = new Actor(errand, maxMoves, random);
  const past = errand.past && new Actor({ shape: errand.shape, weights: errand.past }, maxMoves, random);
  const actions = new Int32Array(LANES);
  const newGame = (): { ownSeat: number; trails: number[][] } => ({
    ownSeat: random.below(players),
    trails: bySeat(environment, () => []),
  });
  const games = Array.from(actions, newGame);
  const { seats, positions, moves, counts, done, rewards } = environment.reset(errand.seed);
  while (seats.some((seat) => seat !== GAME_OVER)) {
    journal.enter(Activity.Refereeing);
    for (const [lane, { ownSeat, trails }] of games.entries()) {
      if (seats[lane] === GAME_OVER) continue;
      const decision = {
        position: positions.subarray(lane * positionSize, (lane + 1) * positionSize),
        moves: moves.subarray(lane * maxMoves * moveSize),
        count: counts[lane],
      };
      actions[lane] =
        past && seats[lane] !== ownSeat
          ? past.choose(decision)
          : learner.learn(decision, recorder, trails[seats[lane]]);
    }
    if (recorder.size >= errand.decisions) environment.drain();
    environment.step(actions);
    for (const [lane, { trails }] of games.entries()) {
      if (done[lane] === 0) continue;
      const paid = rewards.subarray(lane * players, (lane + 1) * players);
      for (const [seat, trail] of trails.entries()) recorder.settle(trail, seat, paid);
      recorder.games++;
      games[lane] = newGame();
    }
  }
}

/** Against the plan's agent, seated as in a tournament and under the same referee. */
async function playAgainst(place: WorkerContext, errand: Errand, { recorder }: Kit): Promise<void> {
  const { variant, journal } = place;
  const { game, definition } = variant;
  const encoding = new Encoding(game, featuresOf(game, definition.name));
  const actor = new Actor(errand, game.maxMoves, new Random(`moves ${errand.seed}`));
  const create = (seat: number): Agent => {
    const trail: number[] = [];
    return {
      chooseMove: (view) =>
        view.moveAt(view.moveCount === 1 ? 0 : actor.learn(encoding.read(view.state), recorder, trail)),
      gameOver: ({ rewards }) => recorder.settle(trail, seat, rewards),
    };
  };
  const frozen = await place.agent(0);
  const learner: LoadedAgent = { ...frozen, startsPrograms: false, create };
  const [source] = place.plan.agents;
  const field = { ...place.plan.field, agents: 2 };
  const plan = { ...place.plan, seed: errand.seed, agents: [source, source], field };
  const match = new Match(plan, variant, [frozen, learner]);
  // The second limit ends an errand in which the learner never gets a choice.
  while (recorder.size < errand.decisions && recorder.games < 100 * errand.decisions) {
    const index = recorder.games++;
    const { forfeit } = await match.play(index, journal);
    if (forfeit === undefined) continue;
    const isFrozen = new Schedule(field).seating(index).agents[forfeit.seat] === 0;
    throw new InputError(
      `${isFrozen ? `agent ${quote(source.name)}` : 'the game'} failed with ${forfeit.cause}.`,
    );
  }
}

export async function gather(place: WorkerContext, errand: Errand): Promise<Haul> {
  const { variant, plan } = place;
  const began = performance.now();
  const kit = kits.get(variant) ?? {
    environment: new Environment(variant, LANES),
    recorder: new Recorder(errand.shape, variant.game.rewards, errand.lambda),
  };
  kits.set(variant, kit);
  if (plan.agents.length > 0) await playAgainst(place, errand, kit);
  else playSelf(place, errand, kit);
  return { ...kit.recorder.take(), milliseconds: performance.now() - began };
}
