import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import { t } from '../i18n';

export const isAppName = (name: string): boolean =>
  /^[a-z0-9]([a-z0-9-]{0,38}[a-z0-9])?$/.test(name) && !/^pctl(-|$)/.test(name);

/** The values that were typed, less the empty ones. */
export const filled = (values: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== ''));

interface FieldProps {
  label: string;
  /** The label is a variable's name. */
  isCode?: boolean;
  hint?: string;
  error?: string;
  value: string;
  placeholder?: string;
  type?: 'text' | 'password' | 'lines';
  choices?: [value: string, label: string][];
  readOnly?: boolean;
  onChange(value: string): void;
  /** Beside the control. */
  children?: ComponentChildren;
}

export function Select({
  choices,
  ...props
}: JSX.IntrinsicElements['select'] & Pick<FieldProps, 'choices'>): JSX.Element {
  return (
    <select {...props}>
      {choices?.map(([choice, text]) => (
        <option key={choice} value={choice}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Field(props: FieldProps): JSX.Element {
  const { label, isCode, hint, error, value, placeholder, type = 'text', choices, readOnly, onChange } = props;
  const id = useId();
  const control = {
    id,
    value,
    'aria-invalid': error ? true : undefined,
    'aria-describedby': error || hint ? `${id}-hint` : undefined,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onChange(currentTarget.value),
  };
  const typed = { ...control, placeholder, readOnly, spellcheck: false, autocapitalize: 'off' as const };
  /** An input would drop the line breaks of a key or a certificate. */
  function pasteLines(event: ClipboardEvent & { currentTarget: HTMLInputElement }): void {
    const text = event.clipboardData?.getData('text').replaceAll('\r\n', '\n') ?? '';
    if (!isCode || !text.trim().includes('\n')) return;
    event.preventDefault();
    const { selectionStart, selectionEnd } = event.currentTarget;
    onChange(value.slice(0, selectionStart ?? 0) + text + value.slice(selectionEnd ?? 0));
  }
  const autocomplete = type === 'password' ? 'new-password' : 'off';
  const textControl =
    type === 'lines' || value.includes('\n') ? (
      <textarea {...typed} rows={4} />
    ) : (
      <input {...typed} onPaste={pasteLines} type={type} autocomplete={autocomplete} />
    );
  return (
    <div class="field">
      <label for={id}>{isCode ? <code>{label}</code> : label}</label>
      <div class="tools">
        {choices ? <Select {...control} choices={choices} /> : textControl}
        {props.children}
      </div>
      {(error || hint) && (
        <small id={`${id}-hint`} class={error ? 'wrong' : undefined}>
          {error ?? hint}
        </small>
      )}
    </div>
  );
}

type NameProps = Pick<FieldProps, 'value' | 'onChange' | 'readOnly'> & { exists?: boolean };

export function NameField({ exists, ...props }: NameProps): JSX.Element {
  const hint = t(exists ? 'name.exists' : 'name.rule');
  const error = props.value === '' || isAppName(props.value) ? undefined : t('name.rule');
  return <Field {...props} label={t('name.label')} placeholder="my-app" hint={hint} error={error} />;
}

type CheckProps = { label: string; value: boolean; onChange(value: boolean): void };

export function Check({ label, value, onChange }: CheckProps): JSX.Element {
  return (
    <label class="check tools">
      <input type="checkbox" checked={value} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
      {label}
    </label>
  );
}
