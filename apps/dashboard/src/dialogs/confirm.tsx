import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Command } from '../components/bits';
import { Check, Field, isAppName, NameField } from '../components/fields';
import { t } from '../i18n';
import { Dialog, Form } from './dialog';
import { JobProgress, type Start } from './progress';

export function JobDialog({ app, start }: { app: string; start: Start }): JSX.Element {
  return (
    <Dialog title={app}>
      <JobProgress app={app} start={start} />
    </Dialog>
  );
}

export function RollbackDialog({ app, release }: { app: string; release: number }): JSX.Element {
  const [isStarted, setStarted] = useState(false);
  return (
    <Dialog title={t('rollback.title', { number: release })}>
      {isStarted ? (
        <JobProgress app={app} start={{ path: `apps/${app}/rollback`, body: { release } }} />
      ) : (
        <Form action={t('rollback.button')} onSubmit={() => setStarted(true)}>
          <p>{t('rollback.text')}</p>
        </Form>
      )}
    </Dialog>
  );
}

export function DestroyDialog({ app }: { app: string }): JSX.Element {
  const [isStarted, setStarted] = useState(false);
  const [volumes, setVolumes] = useState(false);
  const [typed, setTyped] = useState('');
  return (
    <Dialog title={t('destroy.title', { app })}>
      {isStarted ? (
        <JobProgress app={app} start={{ path: `apps/${app}?volumes=${volumes}`, method: 'DELETE' }} />
      ) : (
        <Form action={t('destroy.button')} isDangerous isReady={typed === app} onSubmit={() => setStarted(true)}>
          <p>{t('destroy.text')}</p>
          <Check label={t('destroy.volumes')} value={volumes} onChange={setVolumes} />
          <Field label={t('destroy.confirm', { app })} value={typed} onChange={setTyped} />
        </Form>
      )}
    </Dialog>
  );
}

export function pushCommand(app: string): string {
  const url = new URL(`git/${app}.git`, location.href);
  url.username = 'git';
  return `git push ${url} main`;
}

export function GitDialog(): JSX.Element {
  const [name, setName] = useState('');
  return (
    <Dialog title={t('git.title')}>
      <div class="body">
        <p>{t('apps.byGit')}</p>
        <NameField value={name} onChange={setName} />
        <Command text={pushCommand(isAppName(name) ? name : 'my-app')} />
        <small>{t('git.password')}</small>
      </div>
    </Dialog>
  );
}
