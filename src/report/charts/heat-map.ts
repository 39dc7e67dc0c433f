import type { Chart } from '../common/page.js';
import { COLOURS, chart, labelled, labelsOf, TIP } from './parts.js';

/** Up to this many columns, cells are wide enough for their figures. */
const MOST_WRITTEN_COLUMNS = 16;
const LETTER_WIDTH = 7;
const SMALL_CELL = 9;
const SHADES = ['#eda35c', '#f5f6f7', '#74a9d8'];

export interface Cell {
  readonly row: number;
  readonly column: number;
  readonly value: number;
  readonly text: string;
  readonly tip: string;
  /** Whether the value is shown to differ from the centre. */
  readonly sure: boolean;
}

export interface Grid {
  readonly rows: readonly string[];
  readonly columns: readonly string[];
  readonly cells: readonly Cell[];
  /** Blue lies above this value, and orange below. */
  readonly centre: number;
  /** Full colour is at least this far from the centre, so that noise stays pale. */
  readonly leastReach: number;
  readonly columnTitle?: string;
}

const longest = (texts: readonly string[]): number =>
  texts.reduce((most, { length }) => Math.max(most, length), 0);

export function heatMap({ rows, columns, cells, centre, leastReach, columnTitle }: Grid): Chart {
  const reach = cells.reduce((most, { value }) => Math.max(most, Math.abs(value - centre)), leastReach) || 1;
  const letters = longest(cells.map(({ text }) => text));
  const written = columns.length <= MOST_WRITTEN_COLUMNS || letters === 1;
  const cellWidth = written ? Math.max(18, letters * LETTER_WIDTH + 6) : SMALL_CELL;
  const labelWidth = Math.min(300, longest(rows) * LETTER_WIDTH) + 30;
  const uprightWidth = labelWidth + columns.length * (longest(columns) * LETTER_WIDTH + 6);
  const roomyWidth = labelWidth + columns.length * (written ? 2 * cellWidth + 10 : 24);
  // Columns' labels are turned on their side where they do not fit.
  const ifTurned = (turned: string, upright: string): object => ({
    signal: `room < ${uprightWidth} ? ${turned} : ${upright}`,
  });
  const font = { labelFontSize: written ? 12 : 9 };
  const slant = {
    labelAngle: ifTurned('270', '0'),
    labelAlign: ifTurned("'left'", "'center'"),
    labelBaseline: ifTurned("'middle'", "'bottom'"),
    ...font,
  };
  const legend = written ? null : { title: null, orient: 'bottom', gradientThickness: 10 };
  const place = {
    y: labelled('row', rows, font),
    x: labelled('column', columns, {
      orient: 'top',
      title: columnTitle ? { signal: 'columnTitle' } : null,
      ...slant,
    }),
    ...TIP,
  };
  const scale = { domain: [centre - reach, centre, centre + reach], range: SHADES, interpolate: 'rgb' };
  const figures = (sure: boolean): object => ({
    transform: [{ filter: { field: 'sure', equal: sure } }],
    mark: { type: 'text', fontSize: 11, color: sure ? COLOURS.ink : '#586474', fontWeight: sure ? 700 : 400 },
    encoding: { ...place, text: { field: 'text' } },
  });
  return chart(
    {
      height: rows.length * (written ? (rows.length > 8 ? 22 : 34) : SMALL_CELL + 2),
      // A map that is too wide for the screen scrolls, and a small one is not stretched.
      usermeta: {
        least: Math.min(labelWidth, 180) + columns.length * cellWidth,
        most: roomyWidth,
      },
      data: { values: cells },
      layer: [
        {
          mark: { type: 'rect', stroke: '#fff', strokeWidth: written ? 2 : 0.5 },
          encoding: { ...place, color: { field: 'value', type: 'quantitative', scale, legend } },
        },
        ...(written ? [figures(true), figures(false)] : []),
      ],
    },
    { rowLabels: labelsOf(rows), columnLabels: labelsOf(columns), columnTitle: columnTitle ?? '' },
  );
}
