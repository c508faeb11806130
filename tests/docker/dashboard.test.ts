import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, it } from 'vitest';
import { findChromium } from '../../scripts/lib/test-needs.mjs';
import { local } from '../support/engines';
import { uniqueName } from '../support/project';
import { type Server, startServer } from '../support/server';
import { get } from '../support/services';
import { freePort } from '../support/shell';

const MARKUP = '<img src=x onerror=alert(1)>';
let server: Server;
let browser: Browser;
beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), chromium.launch({ executablePath: findChromium() })]);
});
afterAll(() => Promise.all([server?.end(), browser?.close()]));

/** A page that notes whatever should never happen on it. */
async function open({ onTestFinished }, settings = {}) {
  const context = await browser.newContext({ locale: 'en-GB', ...settings });
  onTestFinished(() => context.close());
  context.setDefaultTimeout(90_000);
  const page = await context.newPage();
  const mishaps: string[] = [];
  page.on('pageerror', (error) => mishaps.push(error.message));
  page.on('dialog', (dialog) => mishaps.push(`script ran: ${dialog.message()}`));
  page.on('request', (request) => request.url().startsWith(server.url) || mishaps.push(request.url()));
  page.on('console', (line) => line.text().includes('Content Security Policy') && mishaps.push(line.text()));
  await page.goto(server.url);
  const dialog = page.getByRole('dialog');
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click();
  const sees = (text, within = page) => within.getByText(text).first().waitFor();
  return { page, dialog, mishaps, press, sees };
}

const compose = (port) => `services:
  web:
    image: busybox
    portz: ["${port}:80"]
    environment:
      TEXT: \${GREETING:-hello}
    command: [sh, -c, 'echo "said $$TEXT"; printf %s "$$TEXT" > /www/index.html; exec httpd -f -p 80 -h /www']
    init: true
    healthcheck: { test: "wget -qO- http://127.0.0.1/" }
    depends_on: [cache]
  cache:
    image: redis:7-alpine
    healthcheck: { test: "redis-cli ping" }
`;

describe.concurrent('the dashboard', () => {
  it('takes a Compose file from a mistake to a rollback', async (context) => {
    const { expect } = context;
    const { page, dialog, mishaps, press, sees } = await open(context);
    const [name, port] = [uniqueName(), await freePort()];
    await page.getByLabel('Access token').fill('wrong');
    await press('Sign in');
    await sees('That is not this server’s token.');
    await page.getByLabel('Access token').fill(server.token);
    await press('Sign in');

    await press('Deploy Compose');
    await dialog.getByLabel('App name').fill(name);
    const editor = dialog.getByRole('textbox', { name: 'Compose file' });
    await editor.fill(`${compose(port)}  "${MARKUP}": { image: busybox }\n`);
    await sees(MARKUP, dialog.getByRole('region', { name: 'Errors' }));
    await editor.fill(compose(port));
    await dialog.getByRole('button', { name: 'Line 14' }).waitFor({ state: 'detached' });
    await sees('did you mean "ports"', dialog);
    expect(await dialog.locator('.cm-lintRange-error').first().textContent()).toContain('portz');
    expect(await dialog.getByRole('button', { name: 'Deploy', exact: true }).isDisabled()).toBe(true);

    await press('Line 4', dialog);
    await page.keyboard.press('Home');
    for (const _letter of 'portz') await page.keyboard.press('Delete');
    await page.keyboard.type('ports');
    await sees(`${port} → 80`, dialog);
    expect(await dialog.getByLabel('GREETING').getAttribute('placeholder')).toBe('hello');
    await dialog.getByLabel('GREETING').fill(MARKUP);
    expect(await local.containers(name)).toEqual([]);
    await press('Deploy', dialog);
    await sees('Release 1 is live', dialog.getByRole('status'));
    expect(await get(port)).toBe(MARKUP);

    await press('Open the app');
    await sees(`said ${MARKUP}`, page.getByRole('log'));
    expect(await page.getByRole('link', { name: `127.0.0.1:${port}` }).getAttribute('href')).toBe(
      `http://127.0.0.1:${port}`,
    );
    expect([await page.locator('.graph li').count(), await page.locator('.graph .arrow').count()]).toEqual([2, 1]);

    await press('Edit the file');
    await dialog.getByLabel('GREETING').fill('second');
    await sees('Replace', dialog.getByRole('region', { name: 'What will change' }));
    await press('Deploy', dialog);
    await press('Done', dialog);
    await sees('said second', page.getByRole('log'));

    await press('Roll back to release 1');
    await press('Roll back', dialog);
    await press('Done', dialog);
    await sees('Restores release 1');
    expect(await get(port)).toBe(MARKUP);

    await page.getByRole('link', { name: 'Apps' }).click();
    const card = page.getByRole('listitem').filter({ hasText: name });
    await sees('Running', card);
    await local.docker('kill', `${name}-cache`);
    await sees('Degraded', card);

    await page.goto(`${server.url}/#/apps/${MARKUP}`);
    await page.getByRole('alert').waitFor();
    expect(await page.locator('main img').count()).toBe(0);
    expect(mishaps).toEqual([]);
  });

  it('speaks Spanish to a Spanish phone, in the dark, and by keyboard alone', async (context) => {
    const { expect } = context;
    const settings = { locale: 'es-MX', colorScheme: 'dark', viewport: { width: 360, height: 740 } };
    const { page, dialog, mishaps, sees } = await open(context, settings);
    const { keyboard } = page;
    const tabTo = async (control) => {
      await control.waitFor();
      for (let step = 0; step < 20 && !(await control.evaluate((element) => element.matches(':focus'))); step++)
        await keyboard.press('Tab');
      expect(await control.evaluate((element) => element.matches(':focus'))).toBe(true);
    };
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

    await tabTo(page.getByLabel('Token de acceso'));
    await keyboard.insertText(server.token);
    await keyboard.press('Enter');
    const opener = page.getByRole('button', { name: 'Desplegar Compose' });
    await tabTo(opener);
    await keyboard.press('Enter');
    await tabTo(dialog.getByRole('textbox', { name: 'Archivo Compose' }));
    await keyboard.insertText(compose(8080));
    await tabTo(dialog.getByRole('button', { name: 'Línea 4' }));
    await keyboard.press('Enter');
    await keyboard.press('Control+A');
    await keyboard.insertText(compose(8080).replace('portz', 'ports'));
    await sees('El archivo es válido', dialog);
    await keyboard.press('Escape');
    await dialog.waitFor({ state: 'detached' });
    expect(await opener.evaluate((element) => element.matches(':focus'))).toBe(true);
    expect([await overflow(), await background(), await page.getAttribute('html', 'lang')]).toEqual([
      0,
      'rgb(13, 14, 18)',
      'es',
    ]);

    await page.getByRole('button', { name: 'Cambiar al tema claro' }).press('Enter');
    await page.getByLabel('Idioma').selectOption('de');
    await page.reload();
    await sees('Compose bereitstellen');
    expect([await overflow(), await background()]).toEqual([0, 'rgb(247, 247, 249)']);
    expect(mishaps).toEqual([]);
  });

  it('deploys a template from its form, shows its password on request, and destroys it', async (context) => {
    const { expect } = context;
    const { page, dialog, mishaps, press, sees } = await open(context);
    const name = uniqueName();
    await page.getByLabel('Access token').fill(server.token);
    await press('Sign in');
    await page.getByRole('link', { name: 'Templates' }).click();
    // A request that is dropped is made again.
    await page.route('**/api/templates/validate', (route) => route.abort(), { times: 1 });
    await press('Redis');
    await dialog.getByRole('region', { name: 'Services' }).waitFor();
    await dialog.getByLabel('App name').fill(name);
    await dialog.getByLabel('MAX_MEMORY').fill('plenty');
    await sees('Expected a value that matches', dialog);
    await dialog.getByLabel('MAX_MEMORY').fill('32mb');
    await press('Deploy', dialog);
    await press('Open the app');

    await press('Show and edit');
    expect(await dialog.getByRole('textbox', { name: 'REDIS_PASSWORD' }).inputValue()).toMatch(/^[0-9a-f]{48}$/);
    const field = dialog.getByRole('textbox', { name: 'MAX_MEMORY' });
    await field.fill('');
    await field.evaluate((element) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text', 'two\r\nlines');
      element.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
    });
    await expect.poll(() => field.inputValue(), { timeout: 30_000 }).toBe('two\nlines');
    await press('Cancel', dialog);

    await press('Destroy');
    await dialog.getByLabel('Also delete its volumes').check();
    await dialog.getByLabel(`Type ${name} to confirm`).fill(name);
    await press('Destroy', dialog);
    await press('Done', dialog);
    expect(await local.traces(name)).toEqual([]);
    expect(mishaps).toEqual([]);
  });
});
