// Works out the checksum of each new upload.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import postgres from 'postgres';

const sql = postgres();

async function work() {
  for (const { id } of await sql`select id from uploads where sha256 is null`) {
    const bytes = await readFile(`/uploads/${id}`);
    await sql`update uploads set sha256 = ${createHash('sha256').update(bytes).digest('hex')} where id = ${id}`;
  }
}

let isStopping = false;
process.on('SIGTERM', () => {
  isStopping = true;
});

while (!isStopping) {
  await work().catch(console.error);
  await sleep(500);
}
await sql.end();
