/** Settles when `work` does, or as soon as the signal is aborted. */
export async function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  let onAbort = (): void => {};
  const aborted = new Promise<never>((_, reject) => {
    onAbort = (): void => reject(signal?.reason);
  });
  if (signal?.aborted) onAbort();
  signal?.addEventListener('abort', onAbort);
  // In a race, `work` may still fail later without that being an unhandled rejection.
  return Promise.race([aborted, work]).finally(() => signal?.removeEventListener('abort', onAbort));
}
