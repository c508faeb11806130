import type { TestContext } from 'vitest';

type Step = () => Promise<unknown>;

const teardowns = new WeakMap<object, { beforeDestroy: Step[]; afterDestroy: Step[] }>();

/** What a test's end does before and after it destroys the test's projects, in whatever order the test made things. */
export function teardownOf({ onTestFinished }: Pick<TestContext, 'onTestFinished'>) {
  if (!teardowns.has(onTestFinished)) {
    const afterDestroy: Step[] = [];
    teardowns.set(onTestFinished, { beforeDestroy: [], afterDestroy });
    // Hooks run last to first, so this one follows that of every project.
    onTestFinished(async () => {
      await Promise.all(afterDestroy.map((step) => step()));
    }, 120_000);
  }
  return teardowns.get(onTestFinished);
}
