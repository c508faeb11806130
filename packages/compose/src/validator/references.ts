import { didYouMean } from '@pctl/core/provider';
import { impliedDependencies, mentionsOf } from '../parser/implied';
import type { ComposeProject, ComposeService } from '../parser/types';
import type { Checker } from './checker';

/** Suggestions compare a name with every other, so a file with very many mistakes gets them for the first ones only. */
const MAX_SUGGESTIONS = 50;

function suggest(name: string, known: object, here: Checker): string {
  return here.errors.length < MAX_SUGGESTIONS && !here.isInterpolated ? didYouMean(name, Object.keys(known)) : '';
}

function reportMissingService(name: string, here: Checker): void {
  const { services, inactive } = here.project;
  if (inactive.includes(name)) {
    here.error(`Service ${here.quote(name)} is behind an inactive profile; activate it with --profile`);
  } else
    here.error(`No service ${here.quote(name)}${suggest(name, services, here) || '; declare it under "services"'}`);
}

export function checkReferences(service: ComposeService, checker: Checker): void {
  const { project } = checker;
  const implied = new Map(impliedDependencies(service).map(({ name, path }) => [name, path]));
  for (const [name, { required }] of Object.entries(service.depends_on ?? {})) {
    if (Object.hasOwn(project.services, name) || (required === false && project.inactive.includes(name))) continue;
    reportMissingService(name, checker.at(...(implied.get(name) ?? ['depends_on', name])));
  }
  for (const [key, context] of Object.entries(service.build?.additional_contexts ?? {})) {
    const [, name] = /^service:(.*)/.exec(context) ?? [];
    if (name === undefined) continue;
    const here = checker.at('build', 'additional_contexts', key);
    if (!Object.hasOwn(project.services, name)) reportMissingService(name, here);
    else if (!project.services[name]?.build)
      here.error(`Service ${here.quote(name)} has no "build" to take an image from`);
  }
  for (const kind of ['networks', 'volumes', 'secrets', 'configs', 'models'] as const) {
    for (const { name, path } of mentionsOf(service, kind)) {
      if (Object.hasOwn(project[kind], name)) continue;
      const here = checker.at(...path);
      const folder = kind === 'volumes' ? ', or start it with "./" if it is a folder' : '';
      const advice = suggest(name, project[kind], here) || `; declare it under the top-level "${kind}"${folder}`;
      const source = typeof path.at(-1) === 'number' ? here.at('source') : here;
      here.error(`No ${kind.slice(0, -1)} ${source.quote(name)}${advice}`);
    }
  }
}

function needsOf({ services }: ComposeProject, name: string): string[] {
  return Object.keys(services[name]?.depends_on ?? {}).filter((need) => Object.hasOwn(services, need));
}

/** Reports one cycle for each group of services that is caught in any. */
export function checkCycles(checker: Checker): void {
  const { project } = checker;
  const done = new Set<string>();
  for (const start of Object.keys(project.services).sort()) {
    // No recursion: a chain may be thousands long.
    const trail = done.has(start) ? [] : [{ name: start, needs: needsOf(project, start) }];
    const open = new Set([start]);
    for (let top = trail.at(-1); top; top = trail.at(-1)) {
      const need = top.needs.shift();
      if (need === undefined) {
        done.add(top.name);
        open.delete(top.name);
        trail.pop();
      } else if (open.has(need)) {
        const cycle = [...[...open].slice([...open].indexOf(need)), need];
        checker
          .at('services', need, 'depends_on')
          .error(`Dependency cycle: ${cycle.join(' -> ')}; remove one of these dependencies`);
        for (const { name } of trail.splice(0)) done.add(name);
      } else if (!done.has(need)) {
        trail.push({ name: need, needs: needsOf(project, need) });
        open.add(need);
      }
    }
  }
}
