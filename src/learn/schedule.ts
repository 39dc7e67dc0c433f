/**
 * A steady phase, then a cooldown that takes a share of the budget (Hägele et al., 2024). The steady phase
 * does not depend on the budget, so a run that is given more updates can take up from its end.
 */
import type { Budget, Recipe } from './settings.js';

/** The learning rate at the very end, as a share of the steady one. */
const LAST_RATE = 0.02;

export interface Pace {
  readonly learningRate: number;
  readonly entropyBonus: number;
  readonly magnet: number;
  readonly barrier: number;
  readonly averages: boolean;
}

/** `spent` is the share of the budget, from 0 to 1. */
export function paceAt(recipe: Recipe, spent: number): Pace {
  const { learningRate, entropy, finalEntropy, cooldown, magnet, barrier } = recipe;
  const cooled = isCooling(recipe, spent) ? Math.min(1, 1 - (1 - spent) / cooldown) : 0;
  const entropyBonus = entropy + (finalEntropy - entropy) * cooled;
  return {
    learningRate: learningRate * (1 - (1 - LAST_RATE) * cooled),
    entropyBonus,
    magnet,
    averages: cooled > 1 - recipe.averaging,
    barrier: barrier * entropyBonus,
  };
}

export function isCooling({ cooldown }: Recipe, spent: number): boolean {
  return cooldown > 0 && spent > 1 - cooldown;
}

/** Short runs get few evaluations, which would otherwise take most of their time. */
export function evaluationsIn(budget: Budget): number {
  const wanted = 'updates' in budget ? budget.updates / 200 : budget.minutes / 2.5;
  return Math.max(1, Math.min(12, Math.floor(wanted)));
}
