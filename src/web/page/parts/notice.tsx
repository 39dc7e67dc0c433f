import type { ComponentChildren, VNode } from 'preact';
import type { Fetched } from '../server.js';

interface Props {
  readonly error?: string;
  readonly retry?: () => void;
  readonly children?: ComponentChildren;
}

export function Notice({ error, retry, children }: Props): VNode | null {
  if (error === undefined) return null;
  return (
    <div class="notice" role="alert">
      <span>{error}</span>
      {retry && (
        <button type="button" class="action" onClick={retry}>
          Try again
        </button>
      )}
      {children}
    </div>
  );
}

export function Loading(): VNode {
  return <p class="loading">Loading…</p>;
}

/** Stands in for something that has not arrived. */
export function Pending({ of: { error, retry } }: { of: Fetched<unknown> }): VNode {
  return error === undefined ? <Loading /> : <Notice error={error} retry={retry} />;
}
