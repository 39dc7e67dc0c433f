// How many games pairing the deals saves, from the games.csv of a two-seat run:
//   node scripts/pairing.js results/my-run/games.csv
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { sampleVariance } from 'simple-statistics';

const games = parse(readFileSync(process.argv[2]), { columns: true });
const matchups = new Map();
// A deal's two games of a matchup stand next to each other, the first agent in seat 0 and then in seat 1.
for (let index = 0; index + 1 < games.length; index += 2) {
  const [first, second] = [games[index], games[index + 1]];
  if (first.deal !== second.deal || first.agent_0 !== second.agent_1)
    throw new Error(`game ${index} is not in a pair`);
  const name = `${first.agent_0} against ${first.agent_1}`;
  if (!matchups.has(name)) matchups.set(name, []);
  matchups.get(name).push([Number(first.reward_0), Number(second.reward_1)]);
}
for (const [name, pairs] of matchups) {
  const paired = sampleVariance(pairs.map(([one, other]) => one + other));
  // The same two games, seats still swapped, on deals of their own.
  const apart = sampleVariance(pairs.map(([one]) => one)) + sampleVariance(pairs.map(([, other]) => other));
  console.log(
    `${name}: ${pairs.length} deals, ${(100 * (1 - paired / apart)).toFixed(0)}% fewer games for the same interval`,
  );
}
