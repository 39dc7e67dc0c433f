import { writeSync } from 'node:fs';
import { codeOf } from '../../core/errors.js';

const MOST_WAITING_BYTES = 1 << 20;
const RETRY_MS = 10;

let waiting: Buffer = Buffer.alloc(0);

function flush(): void {
  try {
    while (waiting.length > 0) waiting = waiting.subarray(writeSync(2, waiting));
  } catch (error) {
    if (codeOf(error) === 'EAGAIN') setTimeout(flush, RETRY_MS).unref();
    else waiting = Buffer.alloc(0);
  }
}

/**
 * Writes to the process's standard error, dropping what a slow reader leaves no room for.
 * A worker's `process.stderr` would queue without bound, and lose its queue on termination.
 */
export function forwardToStderr(chunk: Buffer): void {
  if (waiting.length === 0) {
    waiting = chunk;
    flush();
  } else if (waiting.length < MOST_WAITING_BYTES) waiting = Buffer.concat([waiting, chunk]);
}
