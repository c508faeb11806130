import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { failureOf, signIn } from '../api';
import { Check, Field } from '../components/fields';
import { t } from '../i18n';
import logo from '../logo.svg';

export function SignIn(): JSX.Element {
  const [given, setGiven] = useState('');
  const [remember, setRemember] = useState(false);
  const [trouble, setTrouble] = useState<'signIn.wrong' | 'offline'>();
  function submit(event: Event): void {
    event.preventDefault();
    signIn(given.trim(), remember).catch((error: unknown) =>
      setTrouble(failureOf(error).code === 'unauthorized' ? 'signIn.wrong' : 'offline'),
    );
  }
  return (
    <form class="card sign-in" onSubmit={submit}>
      <img src={logo} alt="" width="44" height="44" />
      <h1 tabIndex={-1}>{t('signIn.title')}</h1>
      <Field label={t('signIn.token')} type="password" hint={t('signIn.hint')} value={given} onChange={setGiven} />
      {trouble && (
        <p class="notice bad" role="alert">
          {t(trouble)}
        </p>
      )}
      <Check label={t('signIn.remember')} value={remember} onChange={setRemember} />
      <button type="submit" class="primary">
        {t('signIn.submit')}
      </button>
    </form>
  );
}
