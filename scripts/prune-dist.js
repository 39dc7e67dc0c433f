// tsc leaves behind the output of a source that was moved or deleted. This keeps it out of the package.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

for (const name of existsSync('dist') ? readdirSync('dist', { recursive: true }) : []) {
  const source = name.replace(/\.(js|d\.ts)$/, '.ts');
  if (source !== name && !existsSync(source)) rmSync(join('dist', name));
}
