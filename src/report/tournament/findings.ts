/** What a tournament showed. Every claim of a lead rests on a matchup's interval, never on the order of ratings. */

import type { SprtReport } from '../../runs/progress.js';
import { superiority } from '../../stats/intervals.js';
import { cycleWarnings } from '../../stats/warnings.js';
import { count, counted, fixed, listed, named, sideOf, withInterval } from '../common/words.js';
import type { Pairing, Tournament } from './read.js';

export function scoreText({ score }: Pick<Pairing, 'score'>, even: number): string {
  return withInterval(score, { digits: 3, signed: even === 0, marks: [even] });
}

const isSweep = ({ elo, score }: Pairing): boolean =>
  elo !== null && (score.value === 1 || score.value === 0);

function result(pairing: Pairing, even: number): string {
  const { opponent, games, elo } = pairing;
  const against = `against ${named(opponent)} in ${counted(games, 'game')}`;
  if (elo === null) return `${scoreText(pairing, even)} chips a game ${against}, where 0 is even`;
  const gap = isSweep(pairing) ? '' : `: ${withInterval(elo, { digits: 0, signed: true, marks: [0] })} Elo`;
  return `${scoreText(pairing, even)} ${against}, where 0.5 is even${gap}`;
}

function duel({ standings, matchups, even }: Tournament): string[] {
  const pairing = matchups.find(({ agent }) => agent === standings[0].agent) as Pairing;
  const [first, second] = [pairing.agent, pairing.opponent].map(named);
  const scored = `${first} scored ${result(pairing, even)}.`;
  const side = sideOf(pairing.score, even);
  if (side !== 0)
    return [`${side > 0 ? first : second} is stronger than ${side > 0 ? second : first}.`, scored];
  return [
    `These games do not show whether ${first} or ${second} is stronger.`,
    `${scored} That does not make them equal: more games would narrow the interval.`,
  ];
}

function field({ manifest, standings, matchups, even }: Tournament): string[] {
  const subject = manifest.gauntlet ? manifest.agents[0].name : standings[0].agent;
  const own = matchups.filter(({ agent }) => agent === subject).sort((a, b) => a.score.value - b.score.value);
  const [beaten, open, lost] = [1, 0, -1].map((side) =>
    own.filter(({ score }) => sideOf(score, even) === side).map(({ opponent }) => named(opponent)),
  );
  const hardest = `In its hardest matchup it scored ${result(own[0], even)}.`;
  if (beaten.length === own.length)
    return [
      `${named(subject)} is stronger than each of the other ${own.length} agents, head to head.`,
      hardest,
    ];
  const record = [
    ...(beaten.length > 0 ? [`is ahead of ${listed(beaten)}`] : []),
    ...(lost.length > 0 ? [`is behind ${listed(lost)}`] : []),
    ...(open.length > 0 ? [`cannot be told apart from ${listed(open)}`] : []),
  ].join('; it ');
  return manifest.gauntlet
    ? [`In this gauntlet, ${named(subject)} ${record}.`, hardest]
    : [
        `${named(subject)} tops the standings, but is not shown to be stronger than all the others.`,
        `Head to head, it ${record}. ${hardest}`,
      ];
}

function certainty({ matchups, even }: Tournament): string {
  const clear = matchups.filter(({ score }) => sideOf(score, even) > 0).length;
  return `The interval leaves out an even score in ${count(clear)} of the ${count(matchups.length / 2)} matchups. Each is judged on its own, so about 1 in 20 between equal agents would do so by chance.`;
}

function tested({ manifest, matchups, even }: Tournament, sprt: SprtReport): string[] {
  const { elo0, elo1, alpha, beta, model, verdict, llr, lower, upper } = sprt;
  const pairing = matchups.find(({ agent }) => agent === manifest.agents[0].name) as Pairing;
  const unit = model === 'logistic' ? 'Elo' : 'normalized Elo';
  const lead = `the lead of ${named(pairing.agent)} over ${named(pairing.opponent)}`;
  const scored = `${named(pairing.agent)} scored ${result(pairing, even)}.`;
  if (verdict === null)
    return [
      `The sequential test has no verdict on whether ${lead} is nearer ${elo0} or ${elo1} ${unit}.`,
      `Its log-likelihood ratio is ${fixed(llr, 2)}, and must reach ${fixed(lower, 2)} or ${fixed(upper, 2)}. Extend the run with --resume and more --games.`,
      scored,
    ];
  const [side, other, risk] = verdict === 'H1' ? ['above', elo0, alpha] : ['below', elo1, beta];
  return [
    `The sequential test accepted ${verdict}: ${lead}${verdict === 'H0' ? ', if it has any,' : ''} is ${side} ${other} ${unit}.`,
    `Were the lead really ${other}, about ${Number((100 * risk).toPrecision(3))}% of such tests would end this way.`,
    `${scored} A test stops on a run of good or bad results, so take that figure as rough.`,
  ];
}

function cautions({ standings, matchups, even, warnings }: Tournament): string[] {
  const names = standings.map(({ agent }) => agent);
  const meetings = matchups
    .map(({ agent, opponent, score }) => ({
      first: names.indexOf(agent),
      second: names.indexOf(opponent),
      los: superiority(score, even),
    }))
    .filter(({ first, second }) => first < second);
  const sweeps = matchups
    .filter((pairing) => isSweep(pairing) && pairing.score.value === 1)
    .map(({ agent, opponent }) => `${named(agent)} over ${named(opponent)}`);
  const faulty = standings
    .filter(({ forfeits }) => forfeits > 0)
    .map(({ agent, forfeits }) => `${named(agent)} forfeited ${counted(forfeits, 'game')}`);
  return [
    ...warnings,
    ...cycleWarnings(names, names.length, meetings).slice(0, 2),
    ...(sweeps.length > 0
      ? [
          `A clean sweep (${listed(sweeps, 3)}) has no finite Elo: the true gap may be any amount larger than shown.`,
        ]
      : []),
    ...(faulty.length > 0
      ? [`${listed(faulty)}. Forfeits count as losses, so these figures measure faults as well as strength.`]
      : []),
  ];
}

function outcome(run: Tournament): string[] {
  const { standings, sprt } = run;
  if (standings.length === 1)
    return [`${named(standings[0].agent)} played only itself, so this run says nothing about its strength.`];
  if (sprt) return tested(run, sprt);
  return standings.length === 2 ? duel(run) : [...field(run), certainty(run)];
}

export function tournamentFindings(run: Tournament): string[] {
  return [...outcome(run), ...cautions(run)];
}
