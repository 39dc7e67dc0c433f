import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { subset } from 'semver';
import { expect, test } from 'vitest';
import { packagePath } from './packages.js';

const json = (file: string) => JSON.parse(readFileSync(packagePath(file), 'utf8'));
const { engines, files } = json('package.json');

test('`engines` admits only versions of Node that every production dependency does', () => {
  const limited = Object.entries(json('package-lock.json').packages).filter(
    ([, { dev, engines: own }]) => !dev && own?.node,
  );
  expect(limited.length).toBeGreaterThan(10);
  const stricter = limited.filter(([, { engines: own }]) => !subset(engines.node, own.node));
  expect(stricter.map(([name, { engines: own }]) => `${name} needs ${own.node}`)).toEqual([]);
});

test('every file that a message names is in the package', () => {
  const shown = readdirSync(packagePath('src'), { recursive: true })
    .filter((name) => /(?<!\.test)\.ts$/.test(name))
    .flatMap((name) => [...readFileSync(packagePath('src', name), 'utf8').matchAll(/shownPath\('(.+?)'\)/g)])
    .map(([, file]) => file);
  expect(shown.length).toBeGreaterThan(0);
  const isShipped = (file: string) =>
    existsSync(packagePath(file)) && files.some((folder) => file.startsWith(`${folder}/`));
  expect(shown.filter((file) => !isShipped(file))).toEqual([]);
});
