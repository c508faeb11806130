import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Command } from '../components/bits';
import { Check, Field, isAppName, NameField } from '../components/fields';
import { t } from '../i18n';
import { Dialog } from './dialog';
import { JobForm, JobProgress, type Start } from './progress';

export function JobDialog({ app, start }: { app: string; start: Start }): JSX.Element {
  return (
    <Dialog title={app}>
      <JobProgress app={app} start={start} />
    </Dialog>
  );
}

export function RollbackDialog({ app, release }: { app: string; release: number }): JSX.Element {
  const start = { path: `apps/${app}/rollback`, body: { release } };
  return (
    <JobForm title={t('rollback.title', { number: release })} action={t('rollback.button')} app={app} start={start}>
      <p>{t('rollback.text')}</p>
    </JobForm>
  );
}

export function DestroyDialog({ app }: { app: string }): JSX.Element {
  const [volumes, setVolumes] = useState(false);
  const [typed, setTyped] = useState('');
  const job = { app, start: { path: `apps/${app}?volumes=${volumes}`, method: 'DELETE' } };
  return (
    <JobForm
      {...job}
      title={t('destroy.title', { app })}
      action={t('destroy.button')}
      isDangerous
      isReady={typed === app}
    >
      <p>{t('destroy.text')}</p>
      <Check label={t('destroy.volumes')} value={volumes} onChange={setVolumes} />
      <Field label={t('destroy.confirm', { app })} value={typed} onChange={setTyped} />
    </JobForm>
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
