// Runs each file of migrations/ once, in the order of their names.
import { readdirSync } from 'node:fs';
import postgres from 'postgres';

const sql = postgres({ onnotice() {} });

await sql`create table if not exists migrations (name text primary key)`;
for (const name of readdirSync('migrations').sort()) {
  await sql.begin(async (sql) => {
    const { count } = await sql`insert into migrations values (${name}) on conflict do nothing`;
    if (count === 0) return;
    await sql.file(`migrations/${name}`);
    console.log(`Applied ${name}`);
  });
}
await sql.end();
