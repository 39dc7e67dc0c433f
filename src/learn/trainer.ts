/** The loop of a training run. The pool plays the next update's games while this thread learns from the last. */

import { unlessAborted } from '../core/abort.js';
import { InputError, quote } from '../core/errors.js';
import { Random } from '../core/random.js';
import type { Plan } from '../match/plan.js';
import { derivedSeed } from '../match/seeds.js';
import { type Pool, WorkerFailure } from '../workers/pool/pool.js';
import type { Checkpoint } from './checkpoints.js';
import type { Examiner } from './evaluation.js';
import type { TrainingFolder } from './folder.js';
import { addToMean, handOver, takeMean } from './learner.js';
import { type Evaluation, Stretch } from './log.js';
import { evaluationsIn, isCooling, paceAt } from './schedule.js';
import type { gather, Haul } from './self-play.js';
import { type Classroom, learnFrom } from './update.js';

/** An update's games are dealt out in so many errands, whatever the number of workers. */
export const ERRANDS = 8;
const ROWS = 240;
const SAVE_SECONDS = 30;
/** The most of a budget in time that evaluations count for, so that slow rulers cannot take the cooldown's place. */
const EVALUATION_SHARE = 0.2;

export type PlayPool = Pool<{ gather: typeof gather }>;

export interface TrainingProgress {
  /** The share of the budget that is spent. */
  spent: number;
  updates: number;
  samples: number;
  seconds: number;
  samplesPerSecond: number;
  entropy: number;
  valueLoss: number;
}

export interface TrainingListeners {
  signal?: AbortSignal;
  /** Called after every update. */
  onProgress?(progress: TrainingProgress): void;
  onEvaluation?(evaluation: Evaluation & { updates: number; seconds: number }): void;
}

export interface Workshop extends Classroom {
  readonly seed: number;
  readonly plan: Plan;
  readonly pool: PlayPool;
  readonly folder: TrainingFolder;
  readonly examiner: Examiner;
}

export class Trainer {
  #stretch = new Stretch();
  #clock = performance.now();
  #savedAt: number;
  /** While an update is half done or has gone wrong, the state must not be saved. */
  #learning = false;

  constructor(
    private readonly shop: Workshop,
    private readonly state: Checkpoint,
    private readonly listeners: TrainingListeners,
  ) {
    this.#savedAt = state.seconds;
  }

  /** An abort or a failure saves what has been learnt, and then rejects. */
  async run(): Promise<void> {
    const { shop, state, listeners } = this;
    try {
      let coming =
        state.finished || this.#spent() >= 1 ? undefined : this.#play(state.course.learner.updates);
      while (!state.finished) {
        if (coming && this.#spent() < 1) coming = (await this.#update(coming)).next;
        await this.#review(coming);
        listeners.signal?.throwIfAborted();
      }
    } catch (error) {
      this.#tick();
      if (!this.#learning) shop.folder.save(state);
      // Ctrl-C also reaches an agent's program, whose death is then no news.
      listeners.signal?.throwIfAborted();
      throw error;
    }
  }

  #spent(): number {
    const { budget, course, seconds, overtime, evaluationSeconds } = this.state;
    if ('updates' in budget) return course.learner.updates / budget.updates;
    if (course.learner.updates === 0) return 0;
    return Math.min(1, (seconds - overtime) / (60 * budget.minutes - evaluationSeconds));
  }

  /** Adds the time since the last call to the run's, and returns it. */
  #tick(): number {
    const elapsed = performance.now() - this.#clock;
    this.#clock += elapsed;
    this.state.seconds += elapsed / 1000;
    return elapsed;
  }

  #play(update: number): Promise<Haul[]> {
    const { seed, plan, pool, shape, recipe } = this.shop;
    const { playing, magnet, past } = this.state.course.learner;
    const random = new Random(`rivals ${seed} ${update}`);
    const errands = Array.from({ length: ERRANDS }, (_, errand) =>
      pool.run(plan, 'gather', {
        seed: derivedSeed('training', seed, update, errand),
        decisions: Math.ceil(recipe.decisions / ERRANDS),
        lambda: recipe.lambda,
        shape,
        weights: playing,
        magnet: recipe.magnet > 0 ? magnet : undefined,
        past: random.float() < recipe.pastShare && past.length > 0 ? random.pick(past) : undefined,
      }),
    );
    const hauls = Promise.all(errands).catch((error: unknown) => {
      if (!(error instanceof WorkerFailure)) throw error;
      const culprit = error.place.busy >= 0 ? `a game against ${quote(plan.agents[0].name)}` : 'the game';
      throw new InputError(`${culprit} failed with ${error.message}.`);
    });
    // The run may end before these games are wanted.
    hauls.catch(() => {});
    return hauls;
  }

  async #update(coming: Promise<Haul[]>): Promise<{ next: Promise<Haul[]> }> {
    const { shop, state, listeners } = this;
    const { course } = state;
    const { learner } = course;
    const hauls = await unlessAborted(coming, listeners.signal);
    const spent = this.#spent();
    if ('updates' in state.budget && isCooling(shop.recipe, spent))
      state.beforeCooldown ??= structuredClone(course);
    this.#learning = true;
    handOver(learner);
    const next = this.#play(learner.updates + 1);
    const pace = paceAt(shop.recipe, spent);
    const began = performance.now();
    const losses = await learnFrom(
      shop,
      learner,
      hauls,
      pace,
      new Random(`order ${shop.seed} ${learner.updates}`),
    );
    if (!(Object.values(losses).every(Number.isFinite) && learner.weights.every(Number.isFinite))) {
      throw new Error(
        `the loss turned NaN in update ${learner.updates + 1}, so training has stopped. The last good model is in ${shop.folder.latest}. Try a lower learningRate, and check the game's features.`,
      );
    }
    const samples = hauls.reduce((sum, { counts }) => sum + counts.length, 0);
    if (pace.averages) addToMean(learner);
    learner.updates++;
    course.decisions += samples;
    course.games += hauls.reduce((sum, { games }) => sum + games, 0);
    this.#learning = false;
    const milliseconds = { learn: performance.now() - began, all: this.#tick() };
    this.#stretch.add(hauls, losses, pace, milliseconds);
    listeners.onProgress?.({
      spent: this.#spent(),
      updates: learner.updates,
      samples: course.decisions,
      seconds: state.seconds,
      samplesPerSecond: (1000 * samples) / milliseconds.all,
      entropy: losses.entropy,
      valueLoss: losses.value,
    });
    return { next };
  }

  /** Logs, evaluates and saves, as each falls due. */
  async #review(coming: Promise<unknown> | undefined): Promise<void> {
    const { shop, state } = this;
    const { learner, decisions, games } = state.course;
    const spent = this.#spent();
    const isDue = (times: number, last: number): boolean =>
      Math.floor(spent * times) > Math.floor(last * times);
    const evaluating = spent >= 1 || isDue(evaluationsIn(state.budget), state.evaluatedAt);
    if (spent >= 1) {
      takeMean(learner);
      // A frozen agent's timers or program could still be running on these threads.
      if (shop.plan.agents.length === 0) shop.examiner.inherit(shop.pool);
    }
    if (evaluating || isDue(ROWS, state.loggedAt)) {
      const totals = { seconds: Math.round(state.seconds * 10) / 10, samples: decisions, games };
      const figures = { ...totals, ...this.#stretch.figures() };
      const evaluation = evaluating ? await this.#evaluate(coming) : undefined;
      state.rows.push({
        update: learner.updates,
        figures: { ...figures, best_update: state.best.updates },
        evaluation,
      });
      // An evaluation that uses up the budget leaves the mean to be taken, and judged, next time round.
      const after = evaluating ? Math.max(spent, this.#spent()) : spent;
      state.loggedAt = learner.mean && after >= 1 ? spent : after;
      if (evaluating) state.evaluatedAt = state.loggedAt;
      state.finished = state.evaluatedAt >= 1;
      this.#stretch = new Stretch();
    }
    if (!evaluating && state.seconds - this.#savedAt < SAVE_SECONDS) return;
    shop.folder.save(state);
    this.#savedAt = state.seconds;
  }

  async #evaluate(coming: Promise<unknown> | undefined): Promise<Evaluation> {
    const { shop, state, listeners } = this;
    const { updates, weights } = state.course.learner;
    const { seconds } = state;
    shop.folder.save(state);
    // The rulers' clocks should not run while self-play still has the cores.
    if (coming) await unlessAborted(coming, listeners.signal);
    const model = { updates, weights: weights.slice() };
    const evaluation = await shop.examiner.evaluate(shop.folder.keep(model), shop.folder.best, updates);
    if (evaluation.promoted) state.best = model;
    const took = this.#tick() / 1000;
    if ('minutes' in state.budget) {
      const share = (EVALUATION_SHARE * 60 * state.budget.minutes) / evaluationsIn(state.budget);
      state.evaluationSeconds = Math.min(took, share);
      state.overtime += took - state.evaluationSeconds;
    }
    listeners.onEvaluation?.({ ...evaluation, updates, seconds });
    return evaluation;
  }
}
