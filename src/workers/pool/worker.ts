import { serve } from './context.js';
import { TASKS } from './tasks.js';

export default serve(TASKS);
