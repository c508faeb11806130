import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button, IconButton } from '../components/bits';
import { t } from '../i18n';
import { Setting } from '../setting';

/** The shell shows it, so that it outlives the page that opened it. */
export const currentDialog = new Setting<JSX.Element | undefined>(undefined);

/** A click handler that opens the dialog. */
export const opening = (dialog: JSX.Element) => (): void => currentDialog.set(dialog);
export const closeDialog = (): void => currentDialog.set(undefined);

interface DialogProps {
  title: string;
  isWide?: boolean;
  children: ComponentChildren;
}

/** The browser's own modal dialog, which holds the focus, closes on Escape, and gives the focus back. */
export function Dialog({ title, isWide, children }: DialogProps): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('form input:not([readonly], [type=checkbox], [type=file])')?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      class={isWide ? 'wide' : undefined}
      aria-label={title}
      onKeyDown={(event) => {
        if (event.key !== 'Escape' || event.defaultPrevented) return;
        event.preventDefault();
        closeDialog();
      }}
      onClose={({ currentTarget }) => currentTarget.isConnected && closeDialog()}
    >
      <header>
        <h2>{title}</h2>
        <IconButton label={t('close')} icon="close" onClick={closeDialog} />
      </header>
      {children}
    </dialog>
  );
}

export interface FormProps {
  action: string;
  isReady?: boolean;
  isDangerous?: boolean;
  class?: string;
  onSubmit(): void;
  children: ComponentChildren;
}

export function Form({ action, isReady = true, isDangerous, onSubmit, children, ...body }: FormProps): JSX.Element {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (isReady) onSubmit();
      }}
    >
      <div class={body.class ?? 'body'}>{children}</div>
      <footer>
        <Button onClick={closeDialog} label={t('cancel')} />
        <button type="submit" class={isDangerous ? 'danger' : 'primary'} disabled={!isReady}>
          {action}
        </button>
      </footer>
    </form>
  );
}
