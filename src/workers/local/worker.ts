import { serve } from '../pool/serve.js';
import { play } from './play.js';

export default serve({ play });
