import { availableParallelism } from 'node:os';
import { expect, test } from 'vitest';
import { at, write } from '../test-harness.mjs';
import { cpuQuota, usableCores } from './cores.js';

const V1 = '4:memory:/other\n2:cpu,cpuacct:/docker/abc\n1:cpuset:/other\n0::/';

test.each([
  ['no control groups', undefined, {}, Infinity],
  ['no limit', '0::/', { 'cpu.max': 'max 100000' }, Infinity],
  ['half a core', '0::/', { 'cpu.max': '50000 100000' }, 0.5],
  ['a tighter group above', '0::/a/b', { 'a/cpu.max': '150000 100000', 'a/b/cpu.max': '400000 100000' }, 1.5],
  ['version 1', V1, { 'cpu/cpu.cfs_quota_us': '300000', 'cpu/cpu.cfs_period_us': '100000' }, 3],
  [
    'version 1 with no limit',
    V1,
    { 'cpu/cpu.cfs_quota_us': '-1', 'cpu/cpu.cfs_period_us': '100000' },
    Infinity,
  ],
])('%s', (root, groups, files, quota) => {
  if (groups) write(`${root}/proc/self/cgroup`, `${groups}\n`);
  for (const [name, text] of Object.entries(files)) write(`${root}/sys/fs/cgroup/${name}`, `${text}\n`);
  expect(cpuQuota(at(root))).toBe(quota);
  expect(usableCores(at(root))).toBe(quota < 2 ? 1 : Math.min(quota, availableParallelism()));
});
