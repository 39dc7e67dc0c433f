import { renameSync, rmSync, writeFileSync } from 'node:fs';

/**
 * The file has either its old contents or all of the new. The packages write-file-atomic and atomically ignore
 * a short write, so on a full disk they would put part of a file in the place of a good one.
 */
export function writeWhole(path: string, content: string | Uint8Array): void {
  const draft = `${path}.tmp`;
  try {
    writeFileSync(draft, content, { flush: true });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function writeJson(path: string, value: unknown): void {
  writeWhole(path, jsonText(value));
}
