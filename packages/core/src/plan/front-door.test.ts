import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judgeSite, pathOf, sitesOf } from './front-door';

const route = { host: 'shop.example.com', path: '/', tls: true };
const [silent, unseen] = [{ error: 'closed' }, { unseen: 'no way there' }];
const answerOf = (given) => (typeof given === 'number' ? { status: given } : given);

test.each([
  ['a page', 200, undefined, {}, 'serves'],
  ['a redirect', 302, 200, {}, 'serves'],
  ["the app's 404", 404, 200, {}, 'serves'],
  ["the app's 500", 500, 200, {}, 'serves'],
  ['a gateway error', 502, 200, {}, 'broken'],
  ['an unavailable site', 503, 404, {}, 'broken'],
  ['a timeout', 504, 500, {}, 'broken'],
  ['silence', silent, 200, {}, 'broken'],
  ['a new domain that fails', 502, undefined, {}, 'broken'],
  ['one that could not be seen before', 502, unseen, {}, 'broken'],
  ['an app that needs a moment', 502, 200, { isLate: false }, 'wait'],
  ['a mend that needs a moment', 502, 502, { isLate: false }, 'wait'],
  ['a site that was failing', 502, 503, {}, 'failing'],
  ['one that was silent', 502, silent, {}, 'failing'],
  ['a rollback from errors', 502, 500, { isRollback: true }, 'failing'],
  ['a rollback that breaks a site', 502, 200, { isRollback: true }, 'broken'],
  ['a service that is off on purpose', 503, 200, { site: { route, off: 'api' }, isLate: false }, 'off'],
  [
    'one that was off, and was not needed',
    502,
    200,
    { site: { route, off: 'cron' }, before: { status: 200, off: 'cron' } },
    'broken',
  ],
  [
    'one that was off, and still is',
    503,
    503,
    { site: { route, off: 'web' }, before: { status: 503, off: 'web' } },
    'off',
  ],
  ['one that was off, and is meant to serve now', 502, 503, { before: { status: 503, off: 'web' } }, 'broken'],
  ['a gRPC server that used to answer', 502, 415, { site: { route: { ...route, grpc: true } } }, 'broken'],
  ['a gRPC server that hangs up', 502, 502, { site: { route: { ...route, grpc: true } } }, 'serves'],
  ['one that is away', 503, 502, { site: { route: { ...route, grpc: true } } }, 'broken'],
  ['an ingress out of reach', unseen, unseen, { isLate: false }, 'unseen'],
  ['one that was just in reach', unseen, 200, { isLate: false }, 'wait'],
  ['one that stays out of reach', unseen, 200, {}, 'unseen'],
])('%s', (_what, answer, before, more, verdict) => {
  const facts = { site: { route }, answer: answerOf(answer), before: answerOf(before), isLate: true, ...more };
  expect(judgeSite(facts)).toBe(verdict);
});

const member = (name: string, { stopped, needs = [], ...more } = {}) => {
  const dependsOn = needs.map((service) => ({ service }));
  return { stopped, revision: { service: { name, routes: [], replicas: { max: 1 }, dependsOn, ...more } } };
};
const NONE = { replicas: { max: 0 } };

test.each([
  ['all run', {}, {}, [undefined]],
  ['its own is stopped', { stopped: true }, {}, ['web']],
  ['its own has no replicas', NONE, {}, ['web']],
  ['one that it needs through another is stopped', { needs: ['api'] }, { stopped: true }, ['db']],
  ['one that it does not need is', {}, { stopped: true }, [undefined]],
  ['a job that it needs is', { needs: ['api'] }, { stopped: true, job: true }, [undefined]],
  ['its check is off', { routes: [{ ...route, check: false }] }, {}, []],
])('the service that is off behind a domain, when %s', (_what, web, db, off) => {
  const members = [member('web', { routes: [route], ...web }), member('api', { needs: ['db'] }), member('db', db)];
  expect(sitesOf(members).map((site) => site.off)).toEqual(off);
});

test("a check's path stays one word of the request, and means what was written", () => {
  expect(pathOf({ ...route, check: '/é b?q=%20&all=100%' })).toBe('/%C3%A9%20b?q=%20&all=100%25');
  const property = fc.property(fc.string({ unit: 'binary' }), (text) => {
    const check = `/${text.replaceAll('%', '')}`;
    const sent = pathOf({ ...route, check });
    expect([/^[!-~]+$/.test(sent), decodeURIComponent(sent)]).toEqual([true, check]);
  });
  fc.assert(property, { seed: 14 });
});
