import { serve } from '../workers/pool/context.js';
import { TASKS } from '../workers/pool/tasks.js';
import { gather } from './self-play.js';

export default serve({ ...TASKS, gather });
