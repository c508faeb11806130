import type { Template } from '@pctl/templates';
import type { JSX } from 'preact';
import { Button, Pending } from '../components/bits';
import { Tile } from '../components/icon';
import { opening } from '../dialogs/dialog';
import { TemplateDialog } from '../dialogs/template';
import { useApi } from '../hooks';
import { t, translated } from '../i18n';

export function TemplatesPage(): JSX.Element {
  const { data, error } = useApi<{ templates: Template[] }>('templates');
  return (
    <>
      <header class="heading">
        <div>
          <h1 tabIndex={-1}>{t('nav.templates')}</h1>
          <p>{t('templates.lead')}</p>
        </div>
      </header>
      {!data && <Pending error={error} />}
      <ul class="cards">
        {data?.templates.map((template) => (
          <li key={template.name} class="card entry">
            <header>
              <Tile of={template.name} />
              <h2>
                <Button class="link" onClick={opening(<TemplateDialog template={template} />)} label={template.title} />
              </h2>
            </header>
            <p>{translated(`template.${template.name}`, template.description)}</p>
            <span class="chips">
              {template.images.map((image) => (
                <code key={image}>{image}</code>
              ))}
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}
