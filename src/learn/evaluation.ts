/** Measuring a model in ordinary tournaments, on deals that training never sees. */

import { InputError, quote } from '../core/errors.js';
import type { AgentIdentity, AgentSource } from '../loading/agent-source.js';
import type { Executor } from '../match/plan.js';
import { derivedSeed } from '../match/seeds.js';
import { agentChanges, type Manifest } from '../runs/manifest.js';
import { checkSettings } from '../runs/settings.js';
import { arrange } from '../tournament/prepare.js';
import { playPrepared, type TournamentOptions } from '../tournament/tournament.js';
import type { Evaluation, RulerScore, Score } from './log.js';
import type { Prepared } from './prepare.js';

/** Two networks play fast and differ little, so they get this many times a ruler's games. */
const DUEL_FACTOR = 10;
const GAIN_FACTOR = 4;

export interface Venue extends Pick<TournamentOptions, 'workers' | 'signal'> {
  warn(message: string): void;
}

/** The game and the rulers play as they were when the sitting began, or not at all. */
export class Examiner {
  #lent: Executor | undefined;

  constructor(
    private readonly run: Prepared,
    private readonly identities: readonly AgentIdentity[],
    private readonly venue: Venue,
  ) {}

  /** Takes over the threads that self-play has done with, whose code is loaded and compiled. */
  inherit(pool: Executor): void {
    // With fewer threads than `workers`, new ones are faster.
    if (pool.capacity > (this.venue.workers ?? 0)) this.#lent = pool;
  }

  /** The rulers get the same deals each time, so that the curve is smooth. A challenge gets new ones. */
  async evaluate(model: string, best: string, updates: number): Promise<Evaluation> {
    const { seed, recipe, against } = this.run.settings;
    const rulers: RulerScore[] = [];
    for (const [index, { name }] of this.identities.entries()) {
      try {
        const score = await this.#measure(model, index, recipe.evaluationGames, derivedSeed('rulers', seed));
        rulers.push({ ruler: name, ...score });
      } catch (error) {
        // A ruler decides no weights, so its fault should not cost the night.
        if (!(error instanceof InputError) || (against && index === 0)) throw error;
        this.venue.warn(`no score against ${quote(name)} at update ${updates}: ${error.message}`);
      }
    }
    const deals = derivedSeed('challenge', seed, updates);
    if (against) {
      const challenge = await this.#gain(model, best, deals);
      return { rulers, challenge, promoted: challenge.low > 0 };
    }
    const challenge = await this.#play(
      model,
      this.#policyAt(best, 'best'),
      DUEL_FACTOR * recipe.evaluationGames,
      deals,
    );
    return {
      rulers,
      challenge,
      promoted: challenge.low > (this.run.variant.game.rewards.kind === 'win' ? 0.5 : 0),
    };
  }

  /** The best model against the frozen agent, on deals that had no part in choosing it. */
  confirm(best: string): Promise<Score> {
    const { seed, recipe } = this.run.settings;
    return this.#measure(best, 0, DUEL_FACTOR * recipe.evaluationGames, derivedSeed('confirmation', seed));
  }

  /** The difference of two independent scores, by Newcombe's method. */
  async #gain(model: string, best: string, deals: number): Promise<Score> {
    const games = GAIN_FACTOR * this.run.settings.recipe.evaluationGames;
    const now = await this.#measure(model, 0, games, deals);
    const was = await this.#measure(best, 0, games, deals + 1);
    const score = now.score - was.score;
    const low = score - Math.hypot(now.score - now.low, was.high - was.score);
    return {
      games: now.games,
      score,
      low,
      high: score + Math.hypot(now.high - now.score, was.score - was.low),
    };
  }

  #measure(model: string, ruler: number, games: number, seed: number): Promise<Score> {
    return this.#play(model, this.run.plan.agents[ruler], games, seed, ({ agents }) => {
      const changes = agentChanges(this.identities[ruler], agents[1]);
      if (changes.length > 0) throw new InputError(`${changes.join('; ')} since training began.`);
    });
  }

  /** Built by hand, since a path may hold what the text of an agent cannot. */
  #policyAt(model: string, name: string): AgentSource {
    const { baseDir } = this.run;
    return {
      text: `policy:model=${model}`,
      name,
      origin: 'built-in',
      target: 'policy',
      options: { model },
      baseDir,
    };
  }

  async #play(
    model: string,
    rival: AgentSource,
    games: number,
    seed: number,
    inspect?: (manifest: Manifest) => void,
  ): Promise<Score> {
    const { settings, variant, plan } = this.run;
    const { workers, signal } = this.venue;
    const own = this.#policyAt(model, `not ${rival.name}`);
    const match = checkSettings({ game: settings.game, agents: ['policy'], games, seed });
    const prepared = arrange(match, variant, { game: plan.game, agents: [own, rival] });
    // A module's variables and a program last as long as their thread, so those get new ones.
    const lent = rival.origin === 'built-in' ? this.#lent : undefined;
    const { matchups, forfeits } = await playPrepared(prepared, { workers, signal }, 'new', inspect, lent);
    // A forfeit would count as the model's win.
    if (forfeits.length > 0)
      throw new InputError(`agent ${quote(forfeits[0].agent)} failed with ${forfeits[0].cause}.`);
    const [matchup] = matchups.filter(({ agent }) => agent === own.name);
    return { games: matchup.games, score: matchup.score, low: matchup.score_low, high: matchup.score_high };
  }
}
