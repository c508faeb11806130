import { describe, test } from 'vitest';
import { local } from '../support/engines';
import { project } from '../support/project';
import { standIn } from '../support/server';
import { launch } from '../support/shell';

describe.concurrent('with a real PostgreSQL,', () => {
  test('a check that its set-up server passes does not release dependants', async (context) => {
    const p = project(context);
    const services = {
      db: {
        image: 'postgres:15',
        environment: { POSTGRES_PASSWORD: 'first-start' },
        volumes: ['./seed.sql:/docker-entrypoint-initdb.d/seed.sql:ro'],
        // Over the socket, on which alone the set-up server listens.
        healthcheck: { test: 'pg_isready -U postgres', interval: '1s', start_period: '5m' },
      },
      job: {
        image: 'postgres:15',
        environment: { PGPASSWORD: 'first-start' },
        command: ['psql', '-h', 'db', '-U', 'postgres', '-Atc', 'select word from seeds'],
        depends_on: { db: { condition: 'service_healthy' } },
      },
    };
    p.write({
      'compose.yaml': { services },
      'seed.sql': "select pg_sleep(4); create table seeds as select 'sown' as word;",
    });
    await p.pctl('deploy');
    context.expect(await local.docker('wait', `${p.name}-job`)).toBe('0');
    context.expect(await local.docker('logs', `${p.name}-job`)).toBe('sown');
  });

  test('the template keeps its password and its rows until destroy --volumes', async (context) => {
    const { expect } = context;
    const p = project(context);
    p.deployments = [['--name', p.name]];
    const template = (command: string, ...more: string[]) => [
      'template',
      command,
      'postgres',
      '--app-name',
      p.name,
      ...more,
    ];
    /** From another container, since the image trusts loopback. */
    function psql(password: string, query: string) {
      const client = ['run', '--rm', '--network', `${p.name}_default`, '-e', `PGPASSWORD=${password}`, 'postgres:15'];
      return launch('docker', [...client, 'psql', '-h', 'postgres', '-U', 'app', '-Atc', query]).ended;
    }
    await standIn('postgres:17-alpine', 'postgres:15');
    await p.pctl(...template('deploy'));
    const { POSTGRES_PASSWORD: password } = (await p.json(...template('values'))).values;
    expect((await psql('wrong', 'select 1')).stderr).toContain('password authentication failed');
    expect(await psql(password, "create table notes as select 'kept' as text")).toMatchObject({ code: 0 });
    expect((await local.inspect(`${p.name}-postgres`)).HostConfig.PortBindings ?? {}).toEqual({});

    const changed = await p.attempt(...template('deploy', '--var', 'POSTGRES_PASSWORD=another'));
    expect([changed.code, changed.stderr]).toEqual([1, expect.stringContaining('POSTGRES_PASSWORD')]);
    await p.pctl('destroy', '--name', p.name);
    await p.pctl(...template('deploy'));
    expect((await psql(password, 'select text from notes')).stdout).toBe('kept\n');
    expect(await local.output('logs', `${p.name}-postgres`)).toContain('database system was shut down at');

    await p.pctl('destroy', '--name', p.name, '--volumes', '--yes');
    expect(await local.traces(p.name)).toEqual([]);
  });
});
