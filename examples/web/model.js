// The questions that the page asks a model. Ids are strings here, because a BIGINT may not fit a JavaScript number.
import { Database, isDuckDBFile } from "./database.js";

const NEWEST_FORMAT = 2;

/** Copying an id from a spreadsheet or an e-mail brings spaces and invisible marks with it. */
export const trimmed = (text) => text.replace(/^[\s\p{Cf}]+|[\s\p{Cf}]+$/gu, "");

const notAModel = (name) => new Error(`${name} is not a duckslope model. Models are made by duckslope build.`);

export class Model {
  /** Gives a model only once it has answered each kind of question, so a bad file never replaces a good one. */
  static async open(name, bytes) {
    if (!isDuckDBFile(bytes)) throw notAModel(name);
    const database = await Database.open(name, bytes);
    try {
      const model = new Model(database, await readInfo(database, name), await readViews(database));
      const [user = null] = await model.usersStartingWith("", 1);
      const [item] = await model.list(user, 1);
      await model.why(user, item?.id ?? null);
      await model.explain(user, item?.id ?? null);
      return model;
    } catch (error) {
      await database.close();
      throw error;
    }
  }

  constructor(database, info, views) {
    this.database = database;
    this.info = info;
    // A file of format 1 has no reasons, and a model of events alone predicts no ratings.
    this.hasReasons = views.has("recommendation_reasons");
    this.hasPredictions = views.has("explanations");
    const title = info.title_column ? `"${info.title_column.replaceAll('"', '""')}"::varchar` : "null";
    this.names = `(select item_id::varchar as id, coalesce(${title}, 'Item ' || item_id) as name from items)`;
  }

  close() {
    return this.database.close();
  }

  /** The id that is exactly `text`, or else `text` trimmed. Ids are compared as text, since a cast reads 42.4 as 42. */
  async findUser(text) {
    const [row] = await this.database.rows(
      "select user_id::varchar as id from users where id in ($1, $2) order by id <> $1 limit 1",
      text,
      trimmed(text),
    );
    return row?.id;
  }

  /** An exact match comes first. */
  async usersStartingWith(text, limit) {
    const rows = await this.database.rows(
      `select user_id::varchar as id from users
       where starts_with(lower(id), lower($1))
       order by id <> $1, user_id limit $2`,
      trimmed(text),
      limit,
    );
    return rows.map((row) => row.id);
  }

  // Below, DuckDB casts the parameter to the column's type. Casting user_id would hide the filter from the scans.

  list(user, limit) {
    const reasons = this.hasReasons
      ? "select item_id, because_item_id, reason from recommendation_reasons where user_id = $1"
      : "select item_id, because_item_id, null::varchar as reason from recommendations where user_id = $1";
    return this.database.rows(
      `select item.id, item.name, because.name as because, reason, is_fallback
       from recommendations
       left join (${reasons}) using (item_id, because_item_id)
       join ${this.names} as item on item.id = item_id::varchar
       left join ${this.names} as because on because.id = because_item_id::varchar
       where user_id = $1
       order by rank limit $2`,
      user,
      limit,
    );
  }

  /** The parts of the score that put an item in the list: the user's own items, the largest first, then the rest. */
  async why(user, item) {
    if (!this.hasReasons) return [];
    return this.database.rows(
      `select reason, because.name, rating, n_purchases::integer as n_purchases, contribution
       from recommendation_reasons
       left join ${this.names} as because on because.id = because_item_id::varchar
       where user_id = $1 and item_id = $2
       order by because_item_id is null, contribution desc, because_item_id`,
      user,
      item,
    );
  }

  /** The parts of a prediction: the baseline, then the largest first. */
  async explain(user, item) {
    if (!this.hasPredictions) return [];
    return this.database.rows(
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

async function readViews(database) {
  const views = await database.rows(
    "select view_name from duckdb_views() where database_name = 'model' and schema_name = 'main'",
  );
  return new Set(views.map((view) => view.view_name));
}

async function readInfo(database, name) {
  const columns = await database.rows(
    `from duckdb_columns()
     where database_name = 'model' and schema_name = 'main' and table_name = 'model_info'
       and column_name in ('key', 'value') and data_type = 'VARCHAR'`,
  );
  const facts = columns.length === 2 ? await database.rows("select key, value from model_info") : [];
  const info = Object.fromEntries(facts.map(({ key, value }) => [key, value]));
  if (!info.duckslope_version || !(info.format_version >= 1)) throw notAModel(name);
  if (info.format_version > NEWEST_FORMAT) {
    throw new Error(
      `${name} has format ${info.format_version}, and this page reads up to format ${NEWEST_FORMAT}. ` +
        `Use the page that came with duckslope ${info.duckslope_version}.`,
    );
  }
  return info;
}
