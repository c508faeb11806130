import fc from 'fast-check';
import { expect, test } from 'vitest';
import { namedPorts, owedPorts, reviewPorts } from './ports';

const ports = fc.uniqueArray(fc.constantFrom(80, 443, 3000, 8080, 9229));

test('an update owes nothing only if what served still does, or at least one port of a wholly new set', () => {
  const property = fc.property(ports, ports, ports, (declared, served, listening) => {
    const owed = owedPorts(declared, served, listening);
    for (const port of owed) expect([declared.includes(port), listening.includes(port)]).toEqual([true, false]);
    if (served.length === 0) expect(owed).toEqual([]);
    if (owed.length > 0) return;
    for (const port of served.filter((each) => declared.includes(each))) expect(listening).toContain(port);
    if (served.length > 0 && declared.length > 0) expect(declared.some((port) => listening.includes(port))).toBe(true);
  });
  fc.assert(property, { seed: 12, numRuns: 300 });
});

test("a service names its TCP ports and its domains', once each, and a job names none", () => {
  const ports = [
    { container: 80, protocol: 'tcp' },
    { container: 53, protocol: 'udp' },
  ];
  const service = { ports, expose: [{ container: 81, protocol: 'tcp' }], routes: [{ port: 80 }, { port: 82 }, {}] };
  expect(namedPorts(service)).toEqual([80, 81, 82]);
  expect(namedPorts(service, [80, 83])).toEqual([80, 81, 82, 83]);
  expect(namedPorts({ ...service, job: true }, [83])).toEqual([]);
});

test('a port that the version before had open too does not show that the start is over', () => {
  const expected = { named: [80], served: [], incidental: [9010] };
  expect(reviewPorts(expected, { listening: [9010], loopback: [40_001] }).hasStarted).toBe(false);
  expect(reviewPorts(expected, { listening: [9010, 8080] }).hasStarted).toBe(true);
  expect(reviewPorts(expected, { listening: [], loopback: [80] }).hasStarted).toBe(true);
});
