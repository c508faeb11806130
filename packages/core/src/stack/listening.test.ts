import fc from 'fast-check';
import { expect, test } from 'vitest';
import { owedPorts } from './listening';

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
