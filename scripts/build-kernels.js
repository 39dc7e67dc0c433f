// Compiles the AssemblyScript kernels, unless they are up to date: the compiler takes seconds to start.
import { statSync } from 'node:fs';

const CONFIG = 'src/net/kernels/asconfig.json';
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const builtAt = changedAt('dist/src/net/kernels/dense.wasm');

if ([CONFIG, 'src/net/kernels/dense.as.ts'].some((source) => changedAt(source) >= builtAt)) {
  const { main } = await import('assemblyscript/asc');
  const { error } = await main(['--config', CONFIG], { stdout: process.stdout, stderr: process.stderr });
  if (error) process.exit(1);
}
