/** Running a tournament at the command line: progress, forfeits and the summary. */

import { join, relative } from 'node:path';
import { gameNames } from '../../catalog.js';
import { InputError, quote } from '../../core/errors.js';
import { shellPath, shellWord } from '../../io/shell.js';
import { locateModule, parseAgentSpec } from '../../loading/agent-spec.js';
import { earlierBaseDir, readExecution } from '../../runs/execution.js';
import type { Experiment } from '../../runs/experiment.js';
import { FILES } from '../../runs/files.js';
import type { ForfeitSummary } from '../../runs/progress.js';
import { readManifest } from '../../runs/resume.js';
import { NUMBERS } from '../../runs/settings.js';
import { BrokenAgentError } from '../../runs/streak.js';
import type { TournamentResult } from '../../tournament/runner.js';
import { TOURNAMENT, type TournamentManifest } from '../../tournament/settings.js';
import { tournament } from '../../tournament/tournament.js';
import type { Presentation } from '../flags/command.js';
import { tournamentSummary } from '../format/standings.js';
import { EDITED_AGENT, withAdvice } from './advice.js';
import { presentRun } from './present.js';

/** The command that shows a forfeit again. */
function replayCommand(out: string, { agent, index }: ForfeitSummary): string {
  // The run's paths may start elsewhere, as those of an experiment file do.
  const start = relative('.', earlierBaseDir(out) ?? '.');
  const records = start === '' ? join(out, FILES.forfeits) : relative(start, join(out, FILES.forfeits));
  const { game, agents, moveTimeout } = readManifest(TOURNAMENT, out) as TournamentManifest;
  const { loadTimeout } = readExecution(out);
  const spec = agents.find(({ name }) => name === agent)?.spec ?? agent;
  const command = [
    `deckhand replay ${shellPath(records)} --index ${index}`,
    `--agent${spec.startsWith('-') ? '=' : ' '}${shellWord(spec)}`,
    ...(gameNames.includes(game.spec) ? [] : [`--game ${shellPath(game.spec)}`]),
    ...(moveTimeout === NUMBERS.moveTimeout.default ? [] : [`--move-timeout ${moveTimeout}`]),
    ...(loadTimeout === undefined ? [] : [`--load-timeout ${loadTimeout}`]),
  ].join(' ');
  return start === '' ? command : `(cd ${shellPath(start)} && ${command})`;
}

/** Agents load on the workers, so their errors come late. This lays one at the line of the agent that it names. */
function located({ options, source }: Experiment, message: string): InputError {
  const specs = (options.agents as string[]).map((text) =>
    locateModule(parseAgentSpec(text), options.baseDir as string),
  );
  const index = specs.findIndex(
    ({ name, target }) =>
      message.startsWith(`agent ${quote(name)}`) || message.startsWith(`cannot load ${target}:`),
  );
  if (index < 0) return source.error([], message);
  return source.error(['agents', index], message.replace(`agent ${quote(specs[index].name)}: `, ''));
}

export async function playTournament(
  flags: object,
  presentation: Presentation,
  file?: Experiment,
): Promise<void> {
  const warned = new Set<string>();
  let failure: Error | undefined;
  await presentRun({ ...file?.options, ...flags }, presentation, {
    command: 'tournament',
    work: (options, line) =>
      tournament({
        ...options,
        onForfeit({ index, agent, cause, trace }) {
          const place = trace.length > 0 ? ` (at ${trace[0]})` : '';
          if (!warned.has(agent)) line.say(`warning: ${agent} forfeits game ${index} by ${cause}${place}`);
          warned.add(agent);
        },
      }).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        const shown = file ? located(file, error.message) : error;
        if (!(error instanceof BrokenAgentError)) throw shown;
        error.message = shown.message;
        const replay = replayCommand(options.out, error.summary);
        failure = withAdvice(
          error,
          `${EDITED_AGENT} --resume plays those games anew. To see it again: ${replay}`,
        );
        // A run that was played out is shown first.
        if (error.result) return error.result as TournamentResult;
        throw failure;
      }),
    summary: (result, out) =>
      `${tournamentSummary(result, (forfeit) => replayCommand(out, forfeit))}\n\nFiles: ${out}`,
    warnings: ({ warnings }) => warnings,
  });
  if (failure) throw failure;
}
