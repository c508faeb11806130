import { own } from '../base/json';
import type { DataMount } from '../contract/revision';
import type { Place } from './connections';

/** Where each service has its data: what its instances mount, and beyond that what was recorded. */
export function heldOn({ ledger, observation }: Place): Record<string, DataMount[]> {
  const slot = ({ path, replica }: DataMount): string => `${replica ?? 1} ${path}`;
  const current = observation.services.map(({ name, data }) => {
    const recorded = own(ledger.value.held, name) ?? [];
    // What an unfinished run mounted is not yet the service's data.
    const isUnverified = ledger.value.journal?.touched.includes(name) && recorded.length > 0;
    return [
      name,
      isUnverified ? recorded : [...new Map([...recorded, ...data].map((mount) => [slot(mount), mount])).values()],
    ];
  });
  return { ...ledger.value.held, ...Object.fromEntries(current) };
}
