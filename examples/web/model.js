// A duckslope model in duckdb-wasm. Ids are strings here, because a BIGINT may not fit a JavaScript number.
import * as duckdb from "@duckdb/duckdb-wasm";

const dist = (name) => new URL(name, import.meta.resolve("@duckdb/duckdb-wasm")).href;

export class Model {
  /** Each model gets a worker of its own, so a bad file leaves the open one as it was. */
  static async open(bytes) {
    const model = new Model();
    const worker = new Worker(dist("duckdb-browser-eh.worker.js"));
    model.database = new duckdb.AsyncDuckDB(new duckdb.VoidLogger(), worker);
    try {
      await model.database.instantiate(dist("duckdb-eh.wasm"));
      await model.database.registerFileBuffer("model.duckdb", new Uint8Array(bytes));
      model.connection = await model.database.connect();
      // A model needs no extension, and DuckDB would fetch one from another host.
      await model.connection.query(`
        set autoinstall_known_extensions = false;
        set autoload_known_extensions = false;
        attach 'model.duckdb' as model (read_only);
        use model`);
      const facts = await model.rows("select key, value from model_info");
      model.info = Object.fromEntries(facts.map(({ key, value }) => [key, value]));
    } catch (error) {
      await model.close();
      throw error;
    }
    const title = model.info.title_column;
    const names = title ? `"${title.replaceAll('"', '""')}"::varchar` : "null";
    model.names = `(select item_id::varchar as id, coalesce(${names}, 'Item ' || item_id) as name from items)`;
    return model;
  }

  close() {
    return this.database.terminate();
  }

  async rows(sql, ...parameters) {
    const statement = await this.connection.prepare(sql);
    try {
      return (await statement.query(...parameters)).toArray().map((row) => row.toJSON());
    } finally {
      await statement.close();
    }
  }

  /** The first users whose id starts with `text`, an exact match first. */
  async users(text, limit) {
    const rows = await this.rows(
      `select user_id::varchar as id from users
       where starts_with(lower(id), lower($1))
       order by id <> $1, user_id limit $2`,
      text,
      limit,
    );
    return rows.map((row) => row.id);
  }

  // Below, DuckDB casts the parameter to the column's type. Casting user_id would hide the filter from the scans.

  list(user, limit) {
    return this.rows(
      `select item.id, item.name, because.name as because, is_fallback
       from recommendations
       join ${this.names} as item on item.id = item_id::varchar
       left join ${this.names} as because on because.id = because_item_id::varchar
       where user_id = $1
       order by rank limit $2`,
      user,
      limit,
    );
  }

  /** The parts of a prediction: the baseline, then the largest first. */
  explain(user, item) {
    return this.rows(
      `select source_kind, source_id, source.name, contribution
       from explanations
       left join ${this.names} as source on source_kind = 'item' and source.id = source_id
       where user_id = $1 and item_id = $2
       order by source_kind <> 'baseline', abs(contribution) desc, source_id`,
      user,
      item,
    );
  }
}
