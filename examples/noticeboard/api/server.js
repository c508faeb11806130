import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import postgres from 'postgres';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const sql = postgres();

const routes = {
  'GET /': () => ({ version }),
  'GET /health': () => sql`select true as up`,
  'GET /notes': () => sql`select * from notes order by id`,
  'GET /uploads': () => sql`select * from uploads order by id`,
  async 'POST /notes'(request) {
    const [note] = await sql`insert into notes (text) values (${await text(request)}) returning *`;
    return note;
  },
  async 'POST /uploads'(request) {
    const id = randomUUID();
    await writeFile(`/uploads/${id}`, request);
    await sql`insert into uploads (id) values (${id})`;
    return { id, url: `/files/${id}` };
  },
};

const server = createServer(async (request, response) => {
  const reply = (status, body) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(`${JSON.stringify(body)}\n`);
  const route = routes[`${request.method} ${request.url}`];
  if (!route) return reply(404, { error: 'Not found' });
  try {
    reply(200, await route(request));
  } catch (error) {
    console.error(error);
    reply(500, { error: 'Something went wrong' });
  }
}).listen(3000);

process.on('SIGTERM', () => server.close(() => sql.end()));
