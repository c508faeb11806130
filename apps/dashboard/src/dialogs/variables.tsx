import type { AppView, Failure } from '@pctl/server';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { api, failureOf } from '../api';
import { FailureNotice, Pending } from '../components/bits';
import { Field } from '../components/fields';
import { Icon } from '../components/icon';
import { useApi } from '../hooks';
import { t } from '../i18n';
import { closeDialog, Dialog, Form } from './dialog';
import { JobProgress } from './progress';

/** A pushed app's commits go when it is destroyed. */
export const canRedeploy = ({ origin, release }: AppView): boolean =>
  origin === 'git' ? release !== undefined : origin !== undefined;

export function VariablesDialog({ app }: { app: AppView }): JSX.Element {
  const { name } = app;
  const { data, error } = useApi<{ vars: Record<string, string> }>(`apps/${name}/variables`);
  const [changes, setChanges] = useState<Record<string, string | null>>({});
  const [added, setAdded] = useState('');
  const [isStarted, setStarted] = useState(false);
  const [failure, setFailure] = useState<Failure>();
  const shown = Object.entries({ ...data?.vars, ...changes }).filter(
    (entry): entry is [string, string] => entry[1] !== null,
  );
  const canAdd = /^[A-Za-z_]\w*$/.test(added) && !shown.some(([key]) => key === added);
  const change = (key: string, value: string | null): void => setChanges({ ...changes, [key]: value });

  function submit(): void {
    if (canRedeploy(app)) setStarted(true);
    else
      api(`apps/${name}/variables`, { method: 'PATCH', body: { vars: changes } }).then(closeDialog, (thrown) =>
        setFailure(failureOf(thrown)),
      );
  }
  function add(): void {
    change(added, '');
    setAdded('');
  }
  return (
    <Dialog title={t('variables.title')}>
      {isStarted ? (
        <JobProgress
          app={name}
          start={{ path: `apps/${name}/deploy`, body: { vars: changes } }}
          onBack={() => setStarted(false)}
        />
      ) : (
        <Form
          action={t(canRedeploy(app) ? 'variables.deploy' : 'variables.save')}
          isReady={Object.keys(changes).length > 0 && added === ''}
          onSubmit={submit}
        >
          {!data && <Pending error={error} />}
          {shown.map(([key, value]) => (
            <Field
              key={key}
              label={key}
              isCode
              type={data?.vars[key]?.includes('\n') ? 'lines' : 'text'}
              value={value}
              onChange={(text) => change(key, text)}
            >
              <button
                type="button"
                class="quiet square"
                aria-label={t('variables.remove', { name: key })}
                onClick={() => change(key, null)}
              >
                <Icon name="trash" />
              </button>
            </Field>
          ))}
          <Field label={t('variables.name')} placeholder="NAME" value={added} onChange={setAdded}>
            <button type="button" disabled={!canAdd} onClick={add}>
              {t('variables.add')}
            </button>
          </Field>
          {failure && <FailureNotice failure={failure} />}
        </Form>
      )}
    </Dialog>
  );
}
