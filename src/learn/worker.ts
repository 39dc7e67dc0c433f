import { serve } from '../workers/pool/context.js';
import { TASKS } from '../workers/pool/tasks.js';
import { TRAINING_TASKS } from './tasks.js';

export default serve({ ...TASKS, ...TRAINING_TASKS });
