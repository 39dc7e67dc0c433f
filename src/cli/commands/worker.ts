import { defineCommand, listFlag, valueFlag } from '../flags/command.js';
import { readNumberFlag } from '../flags/run-flags.js';
import { note } from '../format/output.js';

export default defineCommand({
  command: 'worker',
  describe: 'Lend this machine to the runs on a Redis or Valkey server',
  builder: (yargs) =>
    yargs
      .option('redis', { ...valueFlag('redis', 'redis://[:PASSWORD@]HOST[:PORT]'), demandOption: true })
      .option('workers', valueFlag('workers', 'Threads. Default: all cores'))
      .option(
        'allow',
        listFlag('Modules, models and exec:COMMANDs that runs may use, beside what is built in'),
      )
      .example('$0 worker --redis redis://queue.example', '')
      .example('$0 worker --redis redis://queue.example --allow ./my-bot.ts "exec:python3 bot.py"', ''),
  async handler({ redis, allow = [], ...args }): Promise<void> {
    const { NUMBERS } = await import('../../runs/settings.js');
    const { interruptible } = await import('../running/interrupt.js');
    const { work } = await import('../../workers/queue/worker.js');
    const workers = (await readNumberFlag('workers', args.workers)) ?? NUMBERS.workers.default;
    await interruptible((signal) =>
      work({ redis, workers, allow, baseDir: process.cwd(), signal, say: note }),
    );
  },
});
