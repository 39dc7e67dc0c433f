/** The loop of a training run: it has a learner make updates, and logs, evaluates and saves as each falls due. */
import { BudgetClock } from './budget.js';
import type { Checkpoint } from './checkpoints.js';
import type { ModelEvaluator } from './evaluation.js';
import type { TrainingFolder } from './folder.js';
import { Divergence, type Learner, modelWeights } from './learner.js';
import { type Evaluation, LogWindow } from './log.js';
import { hyperparametersAt, isCooling } from './schedule.js';
import type { Recipe } from './settings.js';

const ROWS = 240;
const SAVE_SECONDS = 30;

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

export interface TrainContext {
  readonly recipe: Recipe;
  readonly learner: Learner;
  readonly folder: TrainingFolder;
  readonly evaluator: ModelEvaluator;
}

export class Trainer {
  readonly #clock: BudgetClock;
  #window = new LogWindow();
  #savedAt: number;

  constructor(
    private readonly context: TrainContext,
    private readonly state: Checkpoint,
    private readonly listeners: TrainingListeners,
  ) {
    this.#clock = new BudgetClock(state, context.recipe.evaluations);
    this.#savedAt = state.seconds;
  }

  /** An abort or a failure saves what has been learnt, and then rejects. */
  async run(): Promise<void> {
    const { state, listeners } = this;
    const { learner, folder } = this.context;
    try {
      while (!state.finished) {
        await this.#review();
        listeners.signal?.throwIfAborted();
        if (this.#spent() < 1) await this.#update();
      }
    } catch (error) {
      this.#clock.tick();
      if (learner.isSound) this.#save();
      // Ctrl-C also reaches an agent's program, whose death is then no news.
      listeners.signal?.throwIfAborted();
      if (!(error instanceof Divergence)) throw error;
      throw new Error(
        `${error.message} in update ${learner.updates + 1}, so training has stopped. The last saved model is in ${folder.latest}, and the best in ${folder.best}. Try a lower learningRate, and check the game's features.`,
      );
    }
  }

  #spent(): number {
    return this.#clock.spent(this.context.learner.updates);
  }

  async #update(): Promise<void> {
    const { state, listeners } = this;
    const { recipe, learner } = this.context;
    const { course } = state;
    const spent = this.#spent();
    if ('updates' in state.budget && isCooling(recipe, spent))
      state.beforeCooldown ??= { ...course, learner: learner.snapshot() };
    const report = await learner.update(hyperparametersAt(recipe, spent), listeners.signal);
    course.decisions += report.samples;
    course.games += report.games;
    const seconds = this.#clock.tick();
    this.#window.add(report, seconds);
    listeners.onProgress?.({
      spent: this.#spent(),
      updates: learner.updates,
      samples: course.decisions,
      seconds: state.seconds,
      samplesPerSecond: report.samples / seconds,
      entropy: report.figures.entropy,
      valueLoss: report.figures.value_loss,
    });
  }

  async #review(): Promise<void> {
    const { state } = this;
    const { recipe, learner } = this.context;
    const spent = this.#spent();
    const isDue = (times: number, last: number): boolean =>
      Math.floor(spent * times) > Math.floor(last * times);
    const isFirst = learner.updates === 0 && state.rows.length === 0;
    const evaluating = isFirst || spent >= 1 || isDue(recipe.evaluations, state.evaluatedAt);
    if (evaluating || isDue(ROWS, state.loggedAt)) {
      const { decisions, games } = state.course;
      const totals = { seconds: Math.round(state.seconds * 10) / 10, samples: decisions, games };
      const evaluation = evaluating ? await this.#evaluate() : undefined;
      const figures = { ...totals, ...this.#window.figures(), best_update: state.best.updates };
      state.rows.push({ update: learner.updates, figures, evaluation });
      state.loggedAt = Math.max(spent, this.#spent());
      if (evaluating) state.evaluatedAt = state.loggedAt;
      state.finished = state.evaluatedAt >= 1;
      this.#window = new LogWindow();
    }
    if (evaluating || state.seconds - this.#savedAt >= SAVE_SECONDS) this.#save();
  }

  async #evaluate(): Promise<Evaluation> {
    const { state, listeners } = this;
    const { learner, folder, evaluator } = this.context;
    const { seconds } = state;
    const { updates } = learner;
    this.#save();
    const model = { updates, weights: modelWeights(state.course.learner) };
    const evaluation = await evaluator.evaluate(folder.keep(model), folder.best, updates);
    if (evaluation.promoted) state.best = model;
    this.#clock.tickEvaluation();
    listeners.onEvaluation?.({ ...evaluation, updates, seconds });
    return evaluation;
  }

  #save(): void {
    const { state } = this;
    state.course.learner = this.context.learner.snapshot();
    this.context.folder.save(state);
    this.#savedAt = state.seconds;
  }
}
