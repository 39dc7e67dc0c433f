import { fileURLToPath } from 'node:url';
import { messageOf } from '../../core/errors.js';

/** Runs a bundle and returns its default export. */
export async function importBundle(code: string): Promise<unknown> {
  process.setSourceMapsEnabled(true);
  const { default: exported } = await import(
    `data:text/javascript;base64,${Buffer.from(code).toString('base64')}`
  );
  // CommonJS compiled from a module wraps its default export once more.
  return exported?.__esModule ? exported.default : exported;
}

/** The frames of an error's stack that lie in users' files, as `path:line:column`. */
export function userFrames(error: unknown): string[] {
  const stack = error instanceof Error ? String(error.stack) : '';
  const own = fileURLToPath(new URL('../../..', import.meta.url));
  return stack
    .split('\n')
    .flatMap(
      (line) => /^\s+at (?:.*? \()?(?:file:\/\/)?((?:\/|\w:\\).{1,1000}:\d+:\d+)\)?$/.exec(line)?.[1] ?? [],
    )
    .filter((frame) => !frame.startsWith(own) && !frame.includes('node_modules'));
}

/** An error's message, and where in a user's file it was thrown. */
export function locatedMessage(error: unknown): string {
  const [frame] = userFrames(error);
  return frame === undefined ? messageOf(error) : `${messageOf(error)} (at ${frame})`;
}
