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

export function Field(props: FieldProps): JSX.Element {
  const {
    label,
    isCode,
    hint,
    error,
    value,
    placeholder,
    type = 'text',
    choices,
    readOnly,
    onChange,
    children,
  } = props;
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
  return (
    <div class="field">
      <label for={id}>{isCode ? <code>{label}</code> : label}</label>
      <div class="tools">
        {choices ? (
          <select {...control}>
            {choices.map(([choice, text]) => (
              <option key={choice} value={choice}>
                {text}
              </option>
            ))}
          </select>
        ) : type === 'lines' || value.includes('\n') ? (
          <textarea {...typed} rows={4} />
        ) : (
          <input
            {...typed}
            onPaste={pasteLines}
            type={type}
            autocomplete={type === 'password' ? 'new-password' : 'off'}
          />
        )}
        {children}
      </div>
      {(error || hint) && (
        <small id={`${id}-hint`} class={error ? 'wrong' : undefined}>
          {error ?? hint}
        </small>
      )}
    </div>
  );
}

export function NameField({
  exists,
  ...props
}: Pick<FieldProps, 'value' | 'onChange' | 'readOnly'> & { exists?: boolean }): JSX.Element {
  const isWrong = props.value !== '' && !isAppName(props.value);
  return (
    <Field
      {...props}
      label={t('name.label')}
      placeholder="my-app"
      hint={t(exists ? 'name.exists' : 'name.rule')}
      error={isWrong ? t('name.rule') : undefined}
    />
  );
}

export function Check({
  label,
  value,
  onChange,
}: {
  label: string;
  value: boolean;
  onChange(value: boolean): void;
}): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
      {label}
    </label>
  );
}
