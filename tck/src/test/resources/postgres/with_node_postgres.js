// @ts-check
const assert = require('node:assert');
const { Client } = require('pg');

/** @returns {Promise<void>} */
async function main() {
  const db = new Client();
  await db.connect();
  const noon = new Date('2026-03-01T12:00:00.250Z');

  // No parameter has a type here, so the server infers each.
  const text = `SELECT id, placed_at, weight + $1 AS Heavier FROM app.orders
                WHERE placed_at = $2 AND paid = $3 AND customer = ANY($4) LIMIT $5`;
  for (let run = 0; run < 2; run++) {
    const { rows } = await db.query({ name: 'orders', text, values: [1, noon, true, ['ada'], 9] });
    assert.deepStrictEqual(rows, [{ id: '1', placed_at: noon, heavier: 2.5 }]);
  }
  assert.deepStrictEqual((await db.query('SELECT count(*), max(id)::int, 1 + 1 FROM app.orders')).rows, [
    { count: '2', max: 2, '?column?': 2 },
  ]);
  const listed = await db.query('SELECT tablename FROM pg_catalog.pg_tables WHERE schemaname = $1', ['app']);
  assert.deepStrictEqual(listed.rows, [{ tablename: 'orders' }]);
  await assert.rejects(db.query('SELECT $1::int, nope', [1]), { code: '42703', position: '17' });
  await db.end();
  console.log('all held');
}

main().catch((failure) => {
  console.error(failure);
  process.exit(1);
});
