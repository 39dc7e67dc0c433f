// Writes the JSON Schema of experiment files from the zod schema. Run it with `npm run schema`.
import { writeFileSync } from 'node:fs';
import { loadRunners } from '../dist/src/cli/flags/command.js';
import { jsonSchema } from '../dist/src/runs/experiment.js';

const file = new URL('../experiments/experiment.schema.json', import.meta.url);
writeFileSync(file, `${JSON.stringify(jsonSchema([...(await loadRunners()).keys()]), null, 2)}\n`);
