/** What `analyze` prints for one record. */

import type { AnalyzedRecord } from '../../analysis/analysis.js';
import { blundersOf } from '../../analysis/blunders.js';
import type { Opinion } from '../../analysis/opinions.js';
import { oneLine } from '../../core/errors.js';
import { counted } from '../../core/words.js';
import { boardsOf } from '../../records/replay.js';
import { count, table } from './output.js';
import { heading } from './record-heading.js';

const LONGEST_LINE = 10;

/** `top` is the most moves to list. */
interface Form {
  json(analyzed: AnalyzedRecord, top: number): object;
  text(analyzed: AnalyzedRecord, top: number): string;
}

interface Column {
  readonly head: string;
  readonly align: 'l' | 'r';
  cell(opinion: Opinion): string | undefined;
}

const COLUMNS: readonly Column[] = [
  { head: 'move', align: 'l', cell: ({ move }) => move },
  { head: 'value', align: 'r', cell: ({ value }) => value?.toFixed(3) },
  { head: 'visits', align: 'r', cell: ({ visits }) => (visits === undefined ? undefined : count(visits)) },
  { head: 'probability', align: 'r', cell: ({ probability }) => probability?.toFixed(3) },
  {
    head: 'line',
    align: 'l',
    cell: ({ line }) =>
      line
        ?.slice(0, LONGEST_LINE)
        .concat(line.length > LONGEST_LINE ? '...' : [])
        .join(' '),
  },
];

function leftOut(all: number, shown: number): string[] {
  return all > shown ? [`${counted(all - shown, 'more move')}; --top ${all} lists all.`] : [];
}

/** The top moves, and the one that the record has next wherever it ranks. */
function ranking(opinions: readonly Opinion[], top: number, played: string | undefined): string {
  const columns = COLUMNS.filter(({ cell }) => opinions.some((opinion) => cell(opinion)));
  const rows = opinions.flatMap((opinion, at) =>
    at < top || opinion.move === played ? [[at + 1, ...columns.map(({ cell }) => cell(opinion) ?? '')]] : [],
  );
  const aligns = `r${columns.map(({ align }) => align).join('')}`;
  const drawn = table(['#', ...columns.map(({ head }) => head)], rows, aligns);
  return [drawn, ...leftOut(opinions.length, rows.length)].join('\n');
}

export const POSITION: Form = {
  json({ findings: [finding] }, top) {
    if (finding === undefined) return { player: null, move: null, moves: [] };
    const { player, opinions } = finding;
    return { player, move: opinions[0].move, moves: opinions.slice(0, top) };
  },

  text({ entry, findings: [finding] }, top) {
    const { moves, agents } = entry.record;
    if (finding === undefined) {
      return (
        `${heading(entry)}\nThe game is over after ${counted(moves.length, 'move')}. ` +
        'Give --move N for the position before move N, or --blunders for the moves that cost most.'
      );
    }
    const { number, player, opinions } = finding;
    const [{ board }] = boardsOf(entry, { seat: player, first: number - 1 });
    const played: string | undefined = moves[number - 1];
    const name = agents ? ` (${oneLine(agents[player])})` : '';
    return [
      heading(entry),
      `Move ${number}, as seat ${player}${name} sees it\n${board}`,
      ranking(opinions, top, played),
      `Choice: ${opinions[0].move}${played === undefined ? '' : `. Played: ${played}`}`,
    ].join('\n\n');
  },
};

export const BLUNDERS: Form = {
  json: (analyzed, top) => ({
    index: analyzed.entry.record.index ?? null,
    decisions: analyzed.findings.length,
    blunders: blundersOf(analyzed).slice(0, top),
  }),

  text(analyzed, top) {
    const blunders = blundersOf(analyzed);
    const title = `${heading(analyzed.entry)}\n${counted(analyzed.findings.length, 'decision')}`;
    if (blunders.length === 0) return `${title}, none with a cost.`;
    const rows = blunders
      .slice(0, top)
      .map(({ number, player, agent, played, better, cost }) => [
        number,
        agent === null ? player : `${player} (${oneLine(agent)})`,
        played,
        better,
        cost.toFixed(3),
      ]);
    return [
      `${title}, ${count(blunders.length)} with a cost.\n`,
      table(['move', 'seat', 'played', 'better', 'cost'], rows, 'rlllr'),
      ...leftOut(blunders.length, rows.length),
    ].join('\n');
  },
};
