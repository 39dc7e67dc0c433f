import { execSync } from 'node:child_process';

/** Many tests run built code, so every way of starting them builds first. */
export function setup(project) {
  const build = () => void execSync('npm run --silent build', { stdio: 'inherit' });
  build();
  project.onTestsRerun(build);
}
