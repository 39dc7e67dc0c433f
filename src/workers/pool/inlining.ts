import { setFlagsFromString } from 'node:v8';

/**
 * Engines are written as many small functions, and V8's default budget for inlining runs out before a
 * move is complete. A larger one makes playouts and search faster and changes no result.
 */
export function widenInlining(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=8000');
  setFlagsFromString('--max-inlined-bytecode-size-absolute=30000');
}
