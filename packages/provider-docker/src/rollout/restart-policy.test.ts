import { expect, test } from 'vitest';
import { defaultPolicy, mayBeOneOff } from './restart-policy';

test.each([
  ['long-running', [], undefined, false, 'unless-stopped'],
  ['long-running', ['no'], { finished: true }, false, 'unless-stopped'],
  ['catches-stop', [], undefined, true, 'unless-stopped'],
  ['catches-stop', ['no'], { finished: true }, true, 'unless-stopped'],
  ['catches-stop', ['no'], {}, false, 'unless-stopped'],
  ['catches-stop', ['on-failure'], undefined, false, 'unless-stopped'],
  ['unknown', [], undefined, true, 'on-failure'],
  ['unknown', ['no'], {}, true, 'on-failure'],
  ['unknown', ['on-failure'], {}, false, 'on-failure'],
])('%s, which had %j in the release %j: watched first %s, then %s', (kind, policies, previous, isWatched, policy) => {
  expect([mayBeOneOff(kind, policies, previous), defaultPolicy(kind)]).toEqual([isWatched, policy]);
});
