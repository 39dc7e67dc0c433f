import type { Piscina } from 'piscina';
import { codeOf, InputError, messageOf, quote } from '../../core/errors.js';
import { causeOf, Fault } from '../../core/fault.js';
import { requirePackage } from '../../core/packages.js';
import type { AgentIdentity } from '../../loading/agent-source.js';
import { loadVariant } from '../../loading/game-source.js';
import { Journal } from '../../match/journal.js';
import type { Executor, GameResult, Plan } from '../../match/plan.js';
import { Referee } from '../../match/referee.js';
import type { Reply, Request, TaskSet } from './context.js';
import type { Tasks } from './tasks.js';
import { patienceFor, watch } from './watchdog.js';

type TaskOf<More extends TaskSet, Name extends string> = Name extends keyof Tasks ? Tasks[Name] : More[Name];

/** A task that hung or lost its thread, and where its journal stood. */
export class WorkerFailure extends Error {
  constructor(
    readonly fault: Fault,
    readonly place: ReturnType<Journal['read']>,
  ) {
    super(causeOf(fault));
  }
}

/** Plays games on this machine's threads. A thread that hangs or dies is replaced. */
export class Pool<More extends TaskSet = Record<never, never>> implements Executor {
  readonly capacity: number;
  readonly batchMilliseconds = 150;
  readonly #threads: Piscina<Request, Reply>;
  readonly #spareJournals: Journal[] = [];
  #closed = false;

  /** A `worker` module of one's own serves `More` tasks beside the usual ones. */
  constructor(workers: number, worker: URL = new URL('./worker.js', import.meta.url)) {
    const Threads = requirePackage<typeof Piscina>('piscina');
    // One batch waits in the queue, so that a thread never waits for the main one to make it.
    this.capacity = workers + 1;
    this.#threads = new Threads({
      filename: worker.href,
      minThreads: workers,
      maxThreads: workers,
      // Agents' timers and child processes need the event loop between tasks.
      atomics: 'disabled',
      recordTiming: false,
      // The host's flags, such as --input-type or --eval, are not meant for these threads.
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 16 },
    });
    // A thread that dies between tasks is replaced; one that dies in a task rejects it.
    this.#threads.on('error', () => {});
  }

  identify(plan: Plan, agent: number): Promise<AgentIdentity> {
    return this.run(plan, 'identify', agent).catch((error: unknown) => {
      if (!(error instanceof WorkerFailure)) throw error;
      throw new InputError(`agent ${quote(plan.agents[agent].name)} did not load: ${error.message}`);
    });
  }

  /** An abort stops the thread, whatever it is doing. */
  async play(plan: Plan, from: number, to: number, signal?: AbortSignal): Promise<GameResult[]> {
    if (from === to) return [];
    try {
      return await this.run(plan, 'play', { from, to }, signal);
    } catch (error) {
      if (!(error instanceof WorkerFailure)) throw error;
      const { busy: seat, game, choices } = error.place;
      if (seat < 0) throw new Error(`a worker failed outside any agent's move: ${error.message}`);
      const referee = new Referee(plan, await loadVariant(plan.game));
      referee.start(game);
      for (const choice of choices) referee.episode.play(referee.episode.legalMoves[choice]);
      // The batch's other games went with the thread. They are seeded, so they are simply played again.
      const before = await this.play(plan, from, game, signal);
      return [
        ...before,
        referee.result({ seat, cause: error.message }),
        ...(await this.play(plan, game + 1, to, signal)),
      ];
    }
  }

  async run<Task extends string & (keyof Tasks | keyof More)>(
    plan: Plan,
    task: Task,
    argument: Parameters<TaskOf<More, Task>>[1],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<TaskOf<More, Task>>>> {
    if (this.#closed) throw new Error('the pool is closed');
    signal?.throwIfAborted();
    const journal = this.#spareJournals.pop() ?? new Journal();
    journal.reset();
    const stop = new AbortController();
    const onAbort = (): void => stop.abort();
    signal?.addEventListener('abort', onAbort);
    let stall: WorkerFailure | undefined;
    const endWatch = watch(journal, plan.moveTimeout, () => {
      const seconds = patienceFor(journal, plan.moveTimeout);
      stall = new WorkerFailure(new Fault('timeout', `no answer in ${seconds} s`), journal.read());
      stop.abort();
    });
    const reply = await this.#threads
      .run({ task, argument, plan, memory: journal.memory }, { signal: stop.signal })
      .catch((error: unknown) => {
        if (this.#closed || signal?.aborted) throw error;
        const reason = codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? 'out of memory' : messageOf(error);
        throw stall ?? new WorkerFailure(new Fault('exit', reason), journal.read());
      })
      .finally(() => {
        endWatch();
        signal?.removeEventListener('abort', onAbort);
      });
    this.#spareJournals.push(journal);
    if ('error' in reply) throw reply.badInput ? new InputError(reply.error) : new Error(reply.error);
    return reply.value as Awaited<ReturnType<TaskOf<More, Task>>>;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#threads.destroy();
  }
}
