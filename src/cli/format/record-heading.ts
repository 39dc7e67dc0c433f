import { oneLine } from '../../core/errors.js';
import type { RecordInFile } from '../../records/reader.js';

/** The line that opens a record in text output. */
export function heading({ line, record }: Pick<RecordInFile, 'line' | 'record'>, seat?: number): string {
  const rules = Object.entries(record.rules).map(([name, value]) => ` ${name}=${value}`);
  const index = record.index === undefined ? '' : `, game ${record.index}`;
  const viewer = seat === undefined ? '' : `, as seat ${seat} saw it`;
  return oneLine(`== ${record.game}${rules.join('')} (line ${line}${index})${viewer}`);
}
