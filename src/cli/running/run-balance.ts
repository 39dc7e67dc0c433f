/** Running a balance study or a tuning at the command line. */
import type { SharedOptions } from '../../balance/run.js';
import { type BalanceOptions, balance } from '../../balance/study.js';
import { type TuneOptions, tune } from '../../balance/tune.js';
import type { Presentation } from '../flags/run-flags.js';
import { studySummary, tuningSummary } from '../format/balance.js';
import { note, print, printJson } from '../format/output.js';
import { StatusLine, showGames } from '../format/progress.js';
import { interruptibleRun, newFolder, withQueue } from './interrupt.js';
import { reportOn } from './write-report.js';

async function runBalance<Options extends SharedOptions, Result extends { warnings: readonly string[] }>(
  command: string,
  work: (options: Options) => Promise<Result>,
  summary: (result: Result) => string,
  options: Options,
  { json, report = true }: Presentation,
): Promise<void> {
  const out = options.out ?? (options.resume ? undefined : newFolder(options.game ?? ''));
  const line = new StatusLine();
  const result = await interruptibleRun(withQueue(command, options), out, (signal) =>
    work({
      ...options,
      out,
      signal,
      onNotice: (message) => line.say(message),
      onProgress: (progress) => showGames(line, progress),
    }).finally(() => line.clear()),
  );
  const page = report ? await reportOn(out as string) : undefined;
  if (json) printJson({ ...result, out });
  else print(`${summary(result)}\n\nFiles: ${out}${page ? `\nReport: ${page}` : ''}`);
  // The summary ends with them.
  for (const warning of json ? result.warnings : []) note(`warning: ${warning}`);
}

export function runStudy(options: BalanceOptions, presentation: Presentation): Promise<void> {
  return runBalance('balance', balance, studySummary, options, presentation);
}

export function runTuning(options: TuneOptions, presentation: Presentation): Promise<void> {
  return runBalance('tune', tune, tuningSummary, options, presentation);
}
