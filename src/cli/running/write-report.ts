import { messageOf, oneLine } from '../../core/errors.js';
import { note } from '../format/output.js';

/** The path of a finished run's report. The results are safe by now, so a failure is only a warning. */
export async function reportOn(folder: string): Promise<string | undefined> {
  try {
    return await (await import('../../report/report.js')).writeReport(folder);
  } catch (error) {
    note(`warning: no report was written: ${oneLine(messageOf(error))}`);
    return undefined;
  }
}
