/** Several named curves in one chart, each with a band around it. */
import type { Interval } from '../../stats/intervals.js';
import type { Chart } from '../common/page.js';
import type { Axes } from './curves.js';
import { COLOURS, chart, LEGEND, labelsOf, measured, referenceLine, TIP } from './parts.js';

const PALETTE = [
  ...[COLOURS.main, COLOURS.contrast, '#1b8a6b', '#a64d9b', COLOURS.ink],
  ...['#56b4e9', '#b8a000', '#d1495b', '#7a5230', COLOURS.quiet],
];

export interface BandPoint extends Interval {
  readonly at: number;
}

export function bands(series: readonly { label: string; points: readonly BandPoint[] }[], axes: Axes): Chart {
  const values = series.flatMap(({ label, points }, row) =>
    points.map((point) => ({ ...point, row, tip: `${label}: ${point.value.toPrecision(3)}` })),
  );
  const x = measured('at', axes.x, { scale: { zero: true } });
  const color = {
    field: 'row',
    type: 'nominal',
    scale: { domain: [...series.keys()], range: PALETTE },
    legend: LEGEND,
  };
  const line = { x, y: measured('value', axes.y), color };
  return chart(
    {
      height: 220,
      data: { values },
      layer: [
        ...(axes.marks ?? []).flatMap((mark) => referenceLine('y', mark)),
        {
          mark: { type: 'area', opacity: 0.15 },
          encoding: { x, y: measured('low', axes.y), y2: { field: 'high' }, color },
        },
        { mark: { type: 'line', strokeWidth: 2 }, encoding: line },
        { mark: { type: 'circle', size: 24, opacity: 1 }, encoding: { ...line, ...TIP } },
      ],
    },
    { legendLabels: labelsOf(series.map(({ label }) => label)) },
  );
}
