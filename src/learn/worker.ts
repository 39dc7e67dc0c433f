import { serve } from '../arena/pool/serve.js';
import { TASKS } from '../arena/pool/tasks.js';
import { gather } from './self-play.js';

export default serve({ ...TASKS, gather });
