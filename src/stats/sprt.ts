// The generalised sequential probability ratio test (Li, Liu and Ying, 2014) on pairs of games.
import { InputError, quote } from '../core/errors.js';
import { ELO_PER_LOG_ODDS } from './elo.js';
import { logistic } from './intervals.js';
import { scoreMisfit, tValueMisfit } from './pentanomial.js';
import { rounded } from './rounding.js';

/** H0: the agent leads by `elo0`. H1: by `elo1`. `alpha` and `beta` are the risks of a false H1 and H0. */
export interface SprtSettings {
  elo0: number;
  elo1: number;
  alpha: number;
  beta: number;
  model: 'logistic' | 'normalized';
}

export interface SprtStatus extends SprtSettings {
  /** The log-likelihood ratio. The test ends when it reaches `lower` (H0) or `upper` (H1). */
  llr: number;
  lower: number;
  upper: number;
  verdict: 'H0' | 'H1' | null;
  /** The deals in which the agent scored 0, ½, 1, 1½ and 2. */
  pentanomial: number[];
}

const MAX_ELO = { logistic: 1000, normalized: 600 };
/** Stands in for a count of 0, as in fishtest, so that a result not yet seen stays possible. */
const UNSEEN = 1e-3;
/** Normalized Elo is 800 / ln 10 times a game's t-value, and a pair's t-value is √2 times a game's. */
const T_PER_NORMALIZED_ELO = Math.SQRT2 / (2 * ELO_PER_LOG_ODDS);

export function checkSprt({ elo0, elo1, alpha, beta, model }: SprtSettings): void {
  if (!Object.hasOwn(MAX_ELO, model)) {
    throw new InputError(`the SPRT model must be logistic or normalized, not ${quote(model)}.`);
  }
  const limit = MAX_ELO[model];
  if (![elo0, elo1].every((elo) => Number.isFinite(elo) && Math.abs(elo) <= limit)) {
    throw new InputError(
      `SPRT bounds must be numbers from -${limit} to ${limit}, such as 0,10; got ${elo0},${elo1}.`,
    );
  }
  if (elo0 >= elo1) {
    throw new InputError(`the first SPRT bound must be below the second, as in 0,10; got ${elo0},${elo1}.`);
  }
  for (const [name, risk] of Object.entries({ alpha, beta })) {
    if (!(Number.isFinite(risk) && risk >= 1e-12 && risk < 0.5)) {
      throw new InputError(`the SPRT's ${name} must be from 1e-12 to below 0.5, such as 0.05; got ${risk}.`);
    }
  }
}

function logLikelihoodRatio(pentanomial: readonly number[], { elo0, elo1, model }: SprtSettings): number {
  if (pentanomial.every((count) => count === 0)) return 0;
  const counts = pentanomial.map((count) => count || UNSEEN);
  const misfit = (elo: number): number =>
    model === 'logistic'
      ? scoreMisfit(counts, logistic(elo / ELO_PER_LOG_ODDS))
      : tValueMisfit(counts, elo * T_PER_NORMALIZED_ELO);
  return misfit(elo0) - misfit(elo1);
}

/** Where a test stands. `settings` must have passed `checkSprt`. */
export function sprtStatus(pentanomial: readonly number[], settings: SprtSettings): SprtStatus {
  const { elo0, elo1, alpha, beta, model } = settings;
  const llr = rounded(logLikelihoodRatio(pentanomial, settings), 6);
  const lower = rounded(Math.log(beta / (1 - alpha)), 6);
  const upper = rounded(Math.log((1 - beta) / alpha), 6);
  const verdict = llr >= upper ? 'H1' : llr <= lower ? 'H0' : null;
  return { elo0, elo1, alpha, beta, model, llr, lower, upper, verdict, pentanomial: [...pentanomial] };
}
