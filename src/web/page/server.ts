import { useEffect, useState } from 'preact/hooks';
import type { ApiError } from '../api.js';

/** A GET, or with a body a POST. It rejects with a sentence that can be shown. */
export async function ask<Answer>(path: string, body?: object, signal?: AbortSignal): Promise<Answer> {
  const post = body && {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api/${path}`, { ...post, signal }).catch(() => {
    throw new Error('The server does not answer. Is deckhand serve still running?');
  });
  const answer: unknown = await response.json().catch(() => null);
  if (response.ok && answer !== null) return answer as Answer;
  const message =
    (answer as ApiError | null)?.error ?? `The server's answer (${response.status}) cannot be read.`;
  throw Object.assign(new Error(message), { status: response.status });
}

/** The HTTP status with which `ask` rejected. */
export function statusOf(error: unknown): number | undefined {
  return (error as { status?: number }).status;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export interface Fetched<Answer> {
  readonly value?: Answer;
  readonly error?: string;
  retry(): void;
}

export function useFetched<Answer>(path: string): Fetched<Answer> {
  const [result, setResult] = useState<{ path: string; value?: Answer; error?: string }>();
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const leaving = new AbortController();
    ask<Answer>(path, undefined, leaving.signal).then(
      (value) => setResult({ path, value }),
      (error) => leaving.signal.aborted || setResult({ path, error: messageOf(error) }),
    );
    return () => leaving.abort();
  }, [path, attempt]);
  return { ...(result?.path === path && result), retry: () => setAttempt(attempt + 1) };
}
