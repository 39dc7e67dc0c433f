import { expect, test } from 'vitest';
import { study } from '../test-results.mjs';
import { studyFindings } from './findings.js';

const VARIANTS = [
  [{ komi: 0 }, 0.6],
  [{ komi: 1 }, 0.59],
  [{ komi: 2 }, 0.51],
];

test('tells of the variant that differs, and of no other', () => {
  const findings = studyFindings(study(VARIANTS));
  expect(findings[0]).toBe(
    'Of 2 variants, only komi=2 is shown to differ from the base rules, in 1 of the 1 metric.',
  );
  expect(findings[1]).toContain('0.600 (0.580 to 0.620): above an even 0.5');
  expect(findings[3]).toContain(
    '0.600 under the base rules and 0.510 with komi=2, a change of −0.090 (−0.120 to −0.060)',
  );
  expect(findings.join()).not.toContain('komi=1');
});

test("claims no change without the paired test, even where the variants' own intervals are apart", () => {
  const findings = studyFindings(study(VARIANTS, 0.1));
  expect(findings[0]).toMatch(/^No variant is shown to differ/);
  expect(findings.join()).not.toContain('komi');
});

test('mentions skipped combinations and warnings', () => {
  const result = study([[{}, 0.51]], 0, {
    skipped: [{ values: { komi: 9 }, reason: 'too high' }],
    warnings: ['Few deals.'],
  });
  const text = studyFindings(result).join('\n');
  expect(text).toMatch(/not shown to differ from an even.*compares nothing.*komi=9: too high.*Few deals/s);
});

test('does not take too few deals for no difference', () => {
  expect(studyFindings(study(VARIANTS, 0.1, { comparisons: 0 }))[0]).toMatch(/^Nothing was compared.* 20 /);
});
