// Bradley and Terry (1952), fitted by maximum likelihood, with the cluster-robust ("sandwich") covariance
// of Liang and Zeger (1986). Strengths are in log-odds until the last step.

import type { DealSpread } from './deal-spread.js';
import { ELO_PER_LOG_ODDS, eloInterval, isSweep, sweepScore } from './elo.js';
import { components, graphOf } from './graph.js';
import {
  criticalValue,
  type Interval,
  logistic,
  logit,
  type Sample,
  unseenInterval,
  Z,
} from './intervals.js';
import { inverse, Matrix, solve } from './matrix.js';

/** The first agent's results against the second. */
export interface Meeting {
  readonly first: number;
  readonly second: number;
  readonly sample: Sample;
}

/** An agent whose rating is fixed. */
export interface Anchor<Agent = string> {
  readonly agent: Agent;
  readonly elo: number;
}

export interface EloFit {
  /** By agent; null for one that met nobody else. */
  readonly elos: readonly (Interval | null)[];
  /** Meetings whose winner no chain of results ties back to the loser, so that the gap has no upper limit. */
  readonly unbounded: readonly Meeting[];
}

interface Link extends Meeting {
  readonly won: number;
  readonly lost: number;
}

const MAX_STEPS = 2000;
const TOLERANCE = 1e-9;

/** The sets of agents that are joined by games. */
export function groupsOf(size: number, meetings: readonly Meeting[]): number[][] {
  const arrows = meetings.flatMap(({ first, second }): [number, number][] => [
    [first, second],
    [second, first],
  ]);
  return components(graphOf(size, arrows));
}

function unboundedMeetings(size: number, meetings: readonly Meeting[]): Meeting[] {
  const tookPoints: [number, number][] = [];
  for (const { first, second, sample } of meetings) {
    if (sample.mean > 0) tookPoints.push([first, second]);
    if (sample.mean < 1) tookPoints.push([second, first]);
  }
  const tiers = components(graphOf(size, tookPoints));
  return meetings.filter(
    ({ first, second, sample }) =>
      isSweep(sample) && !tiers.some((tier) => tier.includes(first) && tier.includes(second)),
  );
}

/** To keep the fit finite, each agent gets at most one drawn game, shared among its unbounded meetings. */
function linksOf(size: number, meetings: readonly Meeting[], unbounded: readonly Meeting[]): Link[] {
  const sweeps = new Array<number>(size).fill(0);
  for (const { first, second } of unbounded) {
    sweeps[first]++;
    sweeps[second]++;
  }
  const needsDraw = new Set(unbounded);
  return meetings.map((meeting) => {
    const { mean, count } = meeting.sample;
    const extra = needsDraw.has(meeting) ? 0.5 / Math.max(sweeps[meeting.first], sweeps[meeting.second]) : 0;
    return { ...meeting, won: mean * count + extra, lost: (1 - mean) * count + extra };
  });
}

class Model {
  readonly strengths: number[];
  readonly #links: readonly Link[];
  /** Added to the information matrix, this pins each group's mean at 0 and changes nothing else. */
  readonly #centring: Matrix;

  constructor(size: number, links: readonly Link[], groups: readonly number[][]) {
    this.strengths = new Array<number>(size).fill(0);
    this.#links = links;
    this.#centring = Matrix.zeros(size, size);
    for (const group of groups) for (const a of group) for (const b of group) this.#centring.set(a, b, 1);
    for (let step = 0; step < MAX_STEPS; step++) if (this.#improve() < TOLERANCE) return;
    throw new Error('the Elo ratings did not converge');
  }

  expected(first: number, second: number): number {
    return logistic(this.strengths[first] - this.strengths[second]);
  }

  /** The covariance of agents' points if each link varied `dispersion` times as much as coin tosses do. */
  information(dispersion: (link: Link) => number = () => 1): Matrix {
    const matrix = Matrix.zeros(this.strengths.length, this.strengths.length);
    for (const link of this.#links) {
      const { first, second, won, lost } = link;
      const weight =
        (won + lost) * this.expected(first, second) * this.expected(second, first) * dispersion(link);
      matrix.set(first, first, matrix.get(first, first) + weight);
      matrix.set(second, second, matrix.get(second, second) + weight);
      matrix.set(first, second, -weight);
      matrix.set(second, first, -weight);
    }
    return matrix;
  }

  /** The variance of each strength, or of its gap to the agent's origin, given the covariance of agents' points. */
  variances(covariance: Matrix, origins: readonly (number | undefined)[]): number[] {
    const bread = inverse(this.information().add(this.#centring));
    const joint = bread.mmul(covariance).mmul(bread);
    return origins.map(
      (origin, agent) =>
        joint.get(agent, agent) +
        (origin === undefined ? 0 : joint.get(origin, origin) - 2 * joint.get(agent, origin)),
    );
  }

  /** One Newton step. Returns the largest change that it called for in any gap. */
  #improve(): number {
    const surplus = this.strengths.map(() => 0);
    for (const { first, second, won, lost } of this.#links) {
      const residual = won * this.expected(second, first) - lost * this.expected(first, second);
      surplus[first] += residual;
      surplus[second] -= residual;
    }
    const step = solve(this.information().add(this.#centring), Matrix.columnVector(surplus)).getColumn(0);
    const change = this.#links.reduce(
      (most, link) => Math.max(most, Math.abs(step[link.first] - step[link.second])),
      0,
    );
    // The logistic curve's bend changes by at most e^change, so a step this short never overshoots.
    const damping = change > 0 ? Math.log1p(change) / change : 1;
    for (const [agent, move] of step.entries()) this.strengths[agent] += damping * move;
    return change;
  }
}

/** The dispersion at which a lone matchup's interval would just allow for outcomes not seen yet. */
function leastDispersion(expected: number, { count, deals }: Sample): number {
  const score = Math.min(Math.max(expected, 1 - expected), sweepScore(count));
  const reach = logit(score) - logit(unseenInterval(score, deals, 0, 1).low);
  return count * score * (1 - score) * (reach / Z) ** 2;
}

/**
 * Elo from all meetings at once, with mean 0 in each group. `deals` is the number that each agent played. In the
 * group of `anchor`, ratings and their intervals are of the gap to that agent.
 */
export function fitElo(
  deals: readonly number[],
  meetings: readonly Meeting[],
  spread: DealSpread,
  anchor?: Anchor<number>,
): EloFit {
  const size = deals.length;
  if (meetings.length === 0) return { elos: deals.map(() => null), unbounded: [] };
  const groups = groupsOf(size, meetings);
  const unbounded = unboundedMeetings(size, meetings);
  const model = new Model(size, linksOf(size, meetings, unbounded), groups);

  const expected = (first: number, second: number): number => model.expected(first, second);
  const anchored = groups.find((group) => anchor && group.includes(anchor.agent)) ?? [];
  const origins = deals.map((_, agent) => (anchored.includes(agent) ? anchor?.agent : undefined));
  const seen = model.variances(spread.residualProducts(expected, meanScores(size, meetings)), origins);
  // The sandwich trusts the residuals, which vanish in sweeps, all-draws and single deals.
  const least = model.variances(
    model.information(({ first, second, sample }) => leastDispersion(expected(first, second), sample)),
    origins,
  );
  const elos = model.strengths.map((strength, agent): Interval | null => {
    const origin = origins[agent];
    if (origin === agent) return { value: 0, low: 0, high: 0 };
    const played = Math.min(deals[agent], deals[origin ?? agent]);
    const error = played > 1 ? Math.sqrt((Math.max(0, seen[agent]) * played) / (played - 1)) : 0;
    const reach = ELO_PER_LOG_ODDS * Math.max(criticalValue(played) * error, Z * Math.sqrt(least[agent]));
    const value = ELO_PER_LOG_ODDS * (strength - (origin === undefined ? 0 : model.strengths[origin]));
    return { value, low: value - reach, high: value + reach };
  });

  for (const group of groups) {
    if (group.length > 2) continue;
    const meeting = meetings.find(({ first }) => first === group[0]);
    if (meeting === undefined) {
      elos[group[0]] = null;
      continue;
    }
    // Two agents alone have the same estimate as their matchup, and should show the same interval.
    const { value, low, high } = eloInterval(meeting.sample);
    const share = group === anchored ? Number(meeting.first !== anchor?.agent) : 0.5;
    const rest = share - 1;
    elos[meeting.first] = { value: share * value, low: share * low, high: share * high };
    elos[meeting.second] = { value: rest * value, low: rest * high, high: rest * low };
  }
  for (const agent of anchored) {
    const [gap, base] = [elos[agent], anchor?.elo ?? 0];
    elos[agent] = gap && { value: base + gap.value, low: base + gap.low, high: base + gap.high };
  }
  return { elos, unbounded };
}

function meanScores(size: number, meetings: readonly Meeting[]): number[] {
  const points = new Array<number>(size).fill(0);
  const counts = new Array<number>(size).fill(0);
  for (const { first, second, sample } of meetings) {
    points[first] += sample.mean * sample.count;
    points[second] += (1 - sample.mean) * sample.count;
    counts[first] += sample.count;
    counts[second] += sample.count;
  }
  return points.map((total, agent) => total / Math.max(1, counts[agent]));
}
