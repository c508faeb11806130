import type { Port, Problem } from '@pctl/core';
import type { Failure } from '@pctl/server';
import { language } from './i18n';

const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ['year', 31_536_000],
  ['month', 2_592_000],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
];

export function ago(time: string): string {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  const [unit, length] = UNITS.find(([, each]) => seconds >= each) ?? ['second', Number.POSITIVE_INFINITY];
  return new Intl.RelativeTimeFormat(language.value, { numeric: 'auto' }).format(-Math.floor(seconds / length), unit);
}

export function portText({ host, container, protocol }: Port): string {
  return `${host ?? '*'} → ${container}${protocol === 'tcp' ? '' : `/${protocol}`}`;
}

/** The server calls its own machine localhost, which from here it may not be. */
export function reachable(url: string): string {
  return url.replace('//localhost:', () => `//${location.hostname}:`);
}

/** The page has a button or a checkbox for an override, and so leaves out the flag that the message names. */
export function problemText({ message, summary, advice, override }: Problem): string {
  return override ? [summary, advice].filter(Boolean).join('. ') : message;
}

export function failureText({ message, problems, aftermath }: Failure): string {
  const listed = problems.map((problem) => [problem.path, problemText(problem)].filter(Boolean).join(': '));
  return [...(problems.some(({ override }) => override) ? listed : [message]), ...aftermath].join('\n');
}

export function withoutColours(text: string): string {
  return text.replace(/\p{Cc}\[[\d;?]*[A-Za-z]/gu, '');
}
