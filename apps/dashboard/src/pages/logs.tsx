import type { LogLine } from '@pctl/core';
import type { AppView } from '@pctl/server';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { listen } from '../api';
import { Panel } from '../components/bits';
import { Select } from '../components/fields';
import { withoutColours } from '../format';
import { POLL_MS, pause, useWork } from '../hooks';
import { t } from '../i18n';

const KEPT_LINES = 2000;
const REDRAW_MS = 100;

type Numbered = LogLine & { number: number };

/** Follows the logs of what runs now, starting afresh whenever that changes or the stream breaks. */
function useLogs({ name, release, services }: AppView, service: string): Numbered[] {
  const [lines, setLines] = useState<Numbered[]>([]);
  const instances = services.flatMap((each) => each.instances.map(({ name, revision }) => [name, revision]));
  useWork([name, release, service, instances], async (signal) => {
    if (services.length === 0) return setLines([]);
    const query = new URLSearchParams({ follow: 'true', ...(service && { service }) });
    while (!signal.aborted) {
      const read: Numbered[] = [];
      let [number, drawn] = [0, -1];
      const draw = (): void => {
        if (drawn !== number && !signal.aborted) setLines([...read]);
        drawn = number;
      };
      const timer = setInterval(() => number > 0 && draw(), REDRAW_MS);
      await listen<{ log: LogLine }>(`apps/${name}/logs?${query}`, signal, {
        log(line) {
          if (read.push({ ...line, text: withoutColours(line.text), number: number++ }) > KEPT_LINES) read.shift();
        },
      }).then(draw, () => undefined);
      clearInterval(timer);
      await pause(POLL_MS);
    }
  });
  return lines.filter((line) => !service || line.service === service);
}

export function Logs({ app }: { app: AppView }): JSX.Element {
  const [chosen, setChosen] = useState('');
  const [filter, setFilter] = useState('');
  const names = app.services.map(({ service }) => service);
  const service = names.includes(chosen) ? chosen : '';
  const shown = useLogs(app, service).filter(({ text }) => text.toLowerCase().includes(filter.toLowerCase()));
  const view = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (isAtEnd.current) view.current?.scrollTo(0, view.current.scrollHeight);
  }, [shown.length, shown.at(-1)]);

  const tools = (
    <div class="tools">
      <input
        type="search"
        aria-label={t('logs.filter')}
        placeholder={t('logs.filter')}
        value={filter}
        onInput={({ currentTarget }) => setFilter(currentTarget.value)}
      />
      <Select
        aria-label={t('logs.service')}
        value={service}
        choices={[['', t('logs.all')], ...names.map((name): [string, string] => [name, name])]}
        onChange={({ currentTarget }) => setChosen(currentTarget.value)}
      />
    </div>
  );
  return (
    <Panel title={t('logs.title')} tools={tools}>
      <div
        class="terminal logs"
        role="log"
        aria-live="off"
        aria-label={t('logs.title')}
        ref={view}
        style={{ '--label': `${Math.min(16, Math.max(0, ...names.map(({ length }) => length)))}ch` }}
        onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
          isAtEnd.current = scrollHeight - scrollTop - clientHeight < 24;
        }}
      >
        {shown.map((line) => (
          <div key={line.number}>
            <b title={line.instance} style={{ '--hue': 255 + 110 * names.indexOf(line.service) }}>
              {line.service}
            </b>
            <span>{line.text}</span>
          </div>
        ))}
        {shown.length === 0 && <i>{t('logs.empty')}</i>}
      </div>
    </Panel>
  );
}
