// Writes the JSON Schema of experiment files from the zod schema. Run it with `npm run schema`.
import { writeFileSync } from 'node:fs';
import { jsonSchema } from '../dist/src/runs/experiment/schema.js';

const file = new URL('../experiments/experiment.schema.json', import.meta.url);
writeFileSync(file, `${JSON.stringify(jsonSchema(), null, 2)}\n`);
