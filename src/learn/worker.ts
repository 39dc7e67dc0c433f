import { play } from '../workers/local/play.js';
import { serve } from '../workers/pool/serve.js';
import { TRAINING_TASKS } from './tasks.js';

export default serve({ play, ...TRAINING_TASKS });
