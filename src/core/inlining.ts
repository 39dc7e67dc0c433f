import { setFlagsFromString } from 'node:v8';

/**
 * Engines are written as many small functions, and V8's default budget for inlining runs out before a
 * move is complete. A larger one makes playouts and search faster and changes no result. The flags hold
 * for the whole process, so a program that uses the library may refuse them.
 */
export function widenInlining(): void {
  if (process.env.DECKHAND_V8_FLAGS === '0') return;
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=8000');
  setFlagsFromString('--max-inlined-bytecode-size-absolute=30000');
}
