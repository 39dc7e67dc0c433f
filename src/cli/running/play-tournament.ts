/** Running a tournament at the command line: progress, forfeits and the summary. */
import { join, relative } from 'node:path';
import { gameNames } from '../../catalog.js';
import { InputError } from '../../core/errors.js';
import { FILES } from '../../runs/files.js';
import { type Manifest, readManifest } from '../../runs/manifest.js';
import { NUMBERS } from '../../runs/settings.js';
import { BrokenAgentError } from '../../tournament/runner.js';
import type { ForfeitSummary } from '../../tournament/scoreboard.js';
import { earlierBaseDir } from '../../tournament/timing.js';
import { type TournamentOptions, tournament } from '../../tournament/tournament.js';
import type { Presentation } from '../flags/run-flags.js';
import { note, print, printJson } from '../format/output.js';
import { StatusLine, showGames } from '../format/progress.js';
import { tournamentSummary } from '../format/standings.js';
import { interruptibleRun, newFolder, shellWord, withQueue } from './interrupt.js';
import { reportOn } from './write-report.js';

/** The command that shows a forfeit again. */
function replayCommand(out: string, { agent, index }: ForfeitSummary): string {
  // The run's paths may start elsewhere, as those of an experiment file do.
  const start = relative('.', earlierBaseDir(out) ?? '.');
  const records = start === '' ? join(out, FILES.forfeits) : relative(start, join(out, FILES.forfeits));
  const { game, agents, moveTimeout } = readManifest(out) as Manifest;
  const spec = agents.find(({ name }) => name === agent)?.spec ?? agent;
  const command = [
    `deckhand replay ${shellWord(records)} --index ${index}`,
    `--agent${spec.startsWith('-') ? '=' : ' '}${shellWord(spec)}`,
    ...(gameNames.includes(game.spec) ? [] : [`--game ${shellWord(game.spec)}`]),
    ...(moveTimeout === NUMBERS.moveTimeout.default ? [] : [`--move-timeout ${moveTimeout}`]),
  ].join(' ');
  return start === '' ? command : `(cd ${shellWord(start)} && ${command})`;
}

async function play(options: TournamentOptions, { json, report = true }: Presentation): Promise<void> {
  const { out } = options;
  const display = new StatusLine();
  const warned = new Set<string>();
  try {
    const result = await tournament({
      ...options,
      onProgress: (progress) => showGames(display, progress),
      onNotice: (message) => display.say(message),
      onForfeit({ index, agent, cause, trace }) {
        if (warned.has(agent)) return;
        warned.add(agent);
        display.say(
          `warning: ${agent} forfeits game ${index} by ${cause}${trace.length > 0 ? ` (at ${trace[0]})` : ''}`,
        );
      },
    }).finally(() => display.clear());
    const page = report ? await reportOn(out as string) : undefined;
    if (json) printJson({ ...result, out });
    else
      print(
        `${tournamentSummary(result, (forfeit) => replayCommand(out as string, forfeit))}\n\nFiles: ${out}\n${page ? `Report: ${page}\n` : ''}`,
      );
    for (const warning of result.warnings) note(`warning: ${warning}`);
  } catch (error) {
    if (error instanceof BrokenAgentError)
      throw new InputError(
        `${error.message} To see it again: ${replayCommand(out as string, error.summary)}`,
      );
    throw error;
  }
}

export function playTournament(options: TournamentOptions, presentation: Presentation): Promise<void> {
  const out = options.out ?? (options.resume ? undefined : newFolder(options.game ?? ''));
  return interruptibleRun(withQueue('tournament', options), out, (signal) =>
    play({ ...options, out, signal }, presentation),
  );
}
