import { accessSync, constants, mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, messageOf, quote } from '../../core/errors.js';
import { readValue } from '../../core/parameters.js';
import { defineCommand } from '../flags/command.js';
import { jsonFlag, ruleFlag, valueFlag } from '../flags/flags.js';
import { count, print, printJson } from '../format/output.js';
import { interruptible } from '../running/interrupt.js';
import { newResult } from '../running/present.js';

export function figure(value: number): string {
  return String(Number(value.toPrecision(6)));
}

/** Finds out before solving, not after, that the policy cannot be saved. */
function prepareFile(path: string, overwrite: boolean): void {
  if (path === '' || /[\\/]$/.test(path)) throw new InputError('--out needs the name of a file.');
  try {
    const found = statSync(path, { throwIfNoEntry: false });
    if (found && !found.isFile()) throw new InputError(`--out needs a file, and ${quote(path)} is not one.`);
    if (found && !overwrite)
      throw new InputError(`${quote(path)} exists. Choose another --out, or replace it with --overwrite.`);
    mkdirSync(dirname(path), { recursive: true });
    accessSync(dirname(path), constants.W_OK);
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`cannot write ${quote(path)}: ${messageOf(error)}`);
  }
}

export default defineCommand({
  command: 'solve',
  describe: 'Solve a small game with CFR+, and save the policy',
  builder: (yargs) =>
    yargs
      .option('game', valueFlag('game', 'kuhn-poker, leduc-poker, or a module whose game lists its deals'))
      .option('iterations', valueFlag('iterations', 'Default: 10000'))
      .option('rule', ruleFlag)
      .option('out', valueFlag('out', 'The policy file to write. Default: a new one under results/'))
      .option('overwrite', { type: 'boolean', describe: 'Replace the file --out' })
      .option('json', jsonFlag)
      .example('$0 solve --game kuhn-poker', '')
      .example('$0 solve --game leduc-poker --iterations 50000 --out leduc.json', ''),
  async handler(args): Promise<void> {
    if (args.game === undefined) throw new InputError('name a game, such as: --game leduc-poker');
    const { openGame } = await import('../../loading/game-source.js');
    const { writeFailure, writeWhole } = await import('../../io/write.js');
    const { buildTree } = await import('../../solve/build.js');
    const { checkPolicySize } = await import('../../solve/policy.js');
    const { ITERATIONS, solve } = await import('../../solve/solve.js');
    const iterations = readValue(ITERATIONS, args.iterations ?? ITERATIONS.default, '--iterations');
    const { variant } = await openGame(args.game, args.rule);
    const { definition } = variant;
    const tree = buildTree(variant);
    checkPolicySize(variant, tree);
    const out = args.out ?? `${newResult(definition.name.replace(/[^\w-]+/g, '-'))}.json`;
    prepareFile(out, Boolean(args.overwrite));
    const { policy, ...result } = await interruptible((signal, progress) =>
      solve(variant, tree, iterations, { signal, onProgress: (done) => progress(done, iterations) }),
    );
    // Again, since another command may have taken the name meanwhile.
    prepareFile(out, Boolean(args.overwrite));
    try {
      writeWhole(out, policy);
    } catch (error) {
      throw writeFailure(out, error);
    }
    if (args.json) return printJson({ ...result, out });
    print(`${definition.name}: ${count(result.informationSets)} information sets`);
    print(`CFR+ iterations: ${count(iterations)} (${count(result.iterationsPerSecond)} a second)`);
    print(`Exploitability:  ${figure(result.exploitability)}`);
    print(`Seat 0's value:  ${figure(result.value)}`);
    print(`Policy:          ${out}`);
  },
});
