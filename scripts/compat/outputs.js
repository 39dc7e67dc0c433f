// Small runs of a built package, as a line with a hash for each file that they write.
import { hash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deckhand } from './commands.js';

/** Times differ from run to run. */
const TIMED = ['times.csv', 'execution.json'];

/** By the folder that each writes. No network plays, since the shipped models may be trained again. */
const RUNS = {
  seas: 'tournament --game rising-seas --agents random greedy heuristic plain-mcts:iterations=20 mcts:iterations=20 --games 6 --records',
  spade:
    'tournament --game outer-spade --rule players=3 --agents random greedy heuristic mcts:iterations=20 --games 9 --seed 7 --gauntlet --records',
  poker: 'tournament --game leduc-poker --agents random plain-mcts:iterations=30 --games 60 --records',
  sprt: 'tournament --game rising-seas --agents greedy random --sprt 0,100',
  faults: 'tournament --game outer-spade --agents faulty=./faulty.js greedy --games 30 --records',
  file: 'run tournament.yaml',
  study: 'balance --game rising-seas --agent greedy --vary komi=0,2 chainLength=3,4 --games 40 --luck',
  skill: 'run study.json',
  rules: 'tune rules.yaml',
  options: 'run options.yaml',
};

const PRINTED = [
  'rate seas sprt --json',
  'replay spade/records.jsonl --json',
  'replay seas/records.jsonl --index 3 --seat 1',
  'replay faults/forfeits.jsonl --agent faulty=./faulty.js --json',
  'analyze seas/records.jsonl --index 0 --blunders --agent mcts:iterations=20 --json',
  'exploitability --game kuhn-poker --agent plain-mcts:iterations=10 --samples 20 --json',
];

export function listOutputs(root, cwd, inputs) {
  cpSync(inputs, cwd, { recursive: true });
  const run = (line) => deckhand(root, cwd, line.split(' '));
  for (const [out, line] of Object.entries(RUNS)) run(`${line} --out ${out} --workers 2 --no-report`);
  run('tournament --resume --out poker --games 80 --no-report');
  run('balance --resume --out study --games 50 --no-report');
  const written = Object.keys(RUNS).flatMap((out) =>
    readdirSync(join(cwd, out))
      .filter((name) => !TIMED.includes(name))
      .map((name) => [`${out}/${name}`, readFileSync(join(cwd, out, name), 'utf8')]),
  );
  return [...written, ...PRINTED.map((line) => [line, run(line)])].map(([name, text]) => {
    // A manifest names the version of Deckhand, and a stack trace the temporary folder.
    const portable = text.replace(/^ {2}"version": ".*",\n/m, '').replaceAll(cwd, '');
    return `${name} ${hash('sha256', portable).slice(0, 16)}`;
  });
}
