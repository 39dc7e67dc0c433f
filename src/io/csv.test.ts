import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromTextCell, textCell, toCsv } from './csv.js';

test('any text comes back as it was, and never starts a formula', () => {
  const text = fc.string({ unit: fc.constantFrom(...`=+-@\t\r\n'",; aé`) });
  fc.assert(
    fc.property(text, (name) => {
      const [[cell, next]] = parse(`${textCell(name)},next\n`, { delimiter: [',', ';', '\t'], trim: true });
      expect(cell).not.toMatch(/^[=+\-@\t\r]/);
      expect([fromTextCell(cell), next]).toEqual([name, 'next']);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('negative numbers stay numbers, text is protected and null is empty', () => {
  const rows = [
    { agent: '-1', elo: -1.5, low: null },
    { agent: "'tis a,b", elo: 0, low: 2 },
  ];
  expect(toCsv(['agent', 'elo', 'low'], rows)).toBe(`agent,elo,low\n'-1,-1.5,\n"'tis a,b",0,2\n`);
});
