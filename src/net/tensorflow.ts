import type * as Core from '@tensorflow/tfjs-core';
import { requirePackage } from '../core/packages.js';

export const tf: typeof Core = requirePackage('@tensorflow/tfjs-core');
