/** The records in the served folder. Nothing outside it is ever opened, by a link either. */
import { readdir, realpath, stat } from 'node:fs/promises';
import { join, posix, sep } from 'node:path';
import { InputError, messageOf, quote } from '../core/errors.js';
import { appendRecords, PLAYED } from '../records/append.js';
import { type CheckedRecord, checkRecord, objectsOf, type Piece, parseRecord } from '../records/reader.js';
import type { GameRecord } from '../records/record.js';
import { FILES } from '../runs/files.js';
import type { ApiError } from './api.js';
import type { ServedCatalog } from './served-catalog.js';

const PAGE_SIZE = 50;
const MAX_DEPTH = 4;
const MAX_FOLDERS = 2000;
const MAX_FILES = 500;

function isRecordsFile(name: string): boolean {
  return name.endsWith('.jsonl') && posix.basename(name) !== FILES.gameLog;
}

function isHidden(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

export class Archive {
  #saving: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly folder: string,
    private readonly catalog: ServedCatalog,
  ) {}

  /** Breadth first, so that the limits cut off what lies deepest. */
  async files(): Promise<string[]> {
    const found: string[] = [];
    const folders = [''];
    for (const folder of folders) {
      for (const entry of await readdir(join(this.folder, folder), { withFileTypes: true }).catch(() => [])) {
        const name = posix.join(folder, entry.name);
        if (isHidden(entry.name)) continue;
        if (entry.isFile() && isRecordsFile(name) && (await stat(join(this.folder, name))).size > 0)
          found.push(name);
        if (entry.isDirectory() && name.split('/').length <= MAX_DEPTH && folders.length < MAX_FOLDERS)
          folders.push(name);
      }
    }
    return found.slice(0, MAX_FILES);
  }

  async page(file: string, from: number): Promise<{ entries: (CheckedRecord | ApiError)[]; more: boolean }> {
    const entries: (CheckedRecord | ApiError)[] = [];
    for await (const piece of this.#pieces(file, from)) {
      if (entries.length === PAGE_SIZE) return { entries, more: true };
      entries.push(await this.#check(piece).catch((error: unknown) => ({ error: messageOf(error) })));
    }
    return { entries, more: false };
  }

  async record(file: string, place: number): Promise<CheckedRecord> {
    for await (const piece of this.#pieces(file, place)) return this.#check(piece);
    throw new InputError(`${quote(file)} has no record at place ${place}.`);
  }

  /** One at a time, so that each learns its own place. If it rejects, the record was not added. */
  save(record: GameRecord): Promise<{ file: string; place: number }> {
    const saved = this.#saving.then(async () => {
      const path = join(this.folder, PLAYED);
      appendRecords(path, []);
      let place = 0;
      if ((await stat(path)).size > 0) for await (const _ of objectsOf(path)) place++;
      appendRecords(path, [record]);
      return { file: PLAYED, place };
    });
    this.#saving = saved.catch(() => {});
    return saved;
  }

  async #locate(file: string): Promise<string> {
    const [root, path] = await Promise.all(
      [this.folder, join(this.folder, file)].map((each) => realpath(each).catch(() => '')),
    );
    const isListable = isRecordsFile(file) && !file.split(/[\\/]/).some(isHidden);
    if (isListable && root !== '' && path.startsWith(join(root, sep)) && (await stat(path)).isFile())
      return path;
    throw new InputError(`there is no records file ${quote(file)} in the served folder.`);
  }

  async *#pieces(file: string, from: number): AsyncGenerator<Piece> {
    let place = 0;
    for await (const piece of objectsOf(await this.#locate(file))) if (place++ >= from) yield piece;
  }

  async #check(piece: Piece): Promise<CheckedRecord> {
    const value = parseRecord(piece) as { game?: unknown };
    return checkRecord(value, {
      game: typeof value.game === 'string' ? this.catalog.game(value.game).definition : undefined,
    });
  }
}
