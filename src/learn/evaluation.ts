/** Measuring a model in ordinary tournaments, on deals that training never sees. */
import type { AgentSpec } from '../arena/agent-spec.js';
import { derivedSeed } from '../arena/seeds.js';
import { checkSettings } from '../arena/settings.js';
import { playSettings, type TournamentOptions } from '../arena/tournament.js';
import { InputError, quote } from '../core/errors.js';
import type { Rewards } from '../core/game.js';
import type { Evaluation, Score } from './log.js';
import type { CheckedTraining } from './settings.js';

/** Two networks play fast and differ little, so they get this many times a ruler's games. */
const DUEL_FACTOR = 10;
const GAIN_FACTOR = 4;

export type Venue = Pick<TournamentOptions, 'workers' | 'baseDir' | 'signal'>;

/** Built by hand, since a path may hold what the text of an agent cannot. */
function policyAt(model: string, name: string): AgentSpec {
  return { text: `policy:model=${model}`, name, origin: 'built-in', target: 'policy', options: { model } };
}

export class Examiner {
  constructor(
    private readonly settings: CheckedTraining,
    private readonly rewards: Rewards,
    private readonly venue: Venue,
  ) {}

  /** The rulers get the same deals each time, so that the curve is smooth. A challenge gets new ones. */
  async evaluate(model: string, best: string, updates: number): Promise<Evaluation> {
    const { seed, recipe, against } = this.settings;
    const rulers: Score[] = [];
    for (const ruler of this.settings.rulers)
      rulers.push(await this.#play(model, ruler, recipe.evaluationGames, derivedSeed('rulers', seed)));
    const deals = derivedSeed('challenge', seed, updates);
    if (against) {
      const challenge = await this.#gain(model, best, against, deals);
      return { rulers, challenge, promoted: challenge.low > 0 };
    }
    const challenge = await this.#play(
      model,
      policyAt(best, 'best'),
      DUEL_FACTOR * recipe.evaluationGames,
      deals,
    );
    return { rulers, challenge, promoted: challenge.low > (this.rewards.kind === 'win' ? 0.5 : 0) };
  }

  /** The best model against the frozen agent, on deals that had no part in choosing it. */
  confirm(best: string, against: AgentSpec): Promise<Score> {
    const { seed, recipe } = this.settings;
    return this.#play(best, against, DUEL_FACTOR * recipe.evaluationGames, derivedSeed('confirmation', seed));
  }

  /** The difference of two independent scores, by Newcombe's method. */
  async #gain(model: string, best: string, against: AgentSpec, deals: number): Promise<Score> {
    const games = GAIN_FACTOR * this.settings.recipe.evaluationGames;
    const now = await this.#play(model, against, games, deals);
    const was = await this.#play(best, against, games, deals + 1);
    const score = now.score - was.score;
    const low = score - Math.hypot(now.score - now.low, was.high - was.score);
    return {
      games: now.games,
      score,
      low,
      high: score + Math.hypot(now.high - now.score, was.score - was.low),
    };
  }

  async #play(model: string, rival: AgentSpec, games: number, seed: number): Promise<Score> {
    const { game, rules } = this.settings;
    const own = policyAt(model, `not ${rival.name}`);
    const settings = {
      ...checkSettings({ game, rules, agents: ['policy'], games, seed }),
      agents: [own, rival],
    };
    const { matchups, forfeits } = await playSettings(settings, this.venue);
    // A forfeit would count as the model's win.
    if (forfeits.length > 0)
      throw new InputError(`agent ${quote(forfeits[0].agent)} failed with ${forfeits[0].cause}.`);
    const [matchup] = matchups.filter(({ agent }) => agent === own.name);
    return { games: matchup.games, score: matchup.score, low: matchup.score_low, high: matchup.score_high };
  }
}
