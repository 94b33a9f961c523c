// One DuckDB file in a worker of its own, sealed so that nothing in the file reaches the network.

const WASM = new URL("node_modules/@duckdb/duckdb-wasm/dist/duckdb-eh.wasm", import.meta.url).href;
const NO_START = "DuckDB did not start. Run npm install in this page's folder, then reload the page.";

export const isDuckDBFile = (bytes) => new TextDecoder().decode(bytes.slice(8, 12)) === "DUCK";

function advice(detail) {
  if (/out of memory|allocat/i.test(detail)) return "needs more memory than this page has. Use duckslope sql instead.";
  // duckslope writes the storage format of DuckDB 1.0, whichever DuckDB it runs on.
  if (/version number/.test(detail)) return "is not a duckslope model. Models are made by duckslope build.";
  return "is damaged or was altered. Copy it or build it again.";
}

export class Database {
  #name;
  #duckdb;
  #connection;
  #crash;

  static async open(name, bytes) {
    const database = new Database();
    database.#name = name;
    try {
      await database.#start().catch((cause) => Promise.reject(new Error(NO_START, { cause })));
      await database.#explained(database.#attach(bytes));
    } catch (error) {
      await database.close();
      throw error;
    }
    return database;
  }

  async #start() {
    // Imported here, so that a missing package is an error that the page can show.
    const { AsyncDuckDB, VoidLogger } = await import("@duckdb/duckdb-wasm");
    const worker = new Worker(new URL("worker.js", import.meta.url));
    // duckdb-wasm forgets its open requests when the worker fails, so every request races this.
    this.#crash = new Promise((_, reject) => {
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(event.message));
      };
    });
    this.#duckdb = new AsyncDuckDB(new VoidLogger(), worker);
    await Promise.race([this.#duckdb.instantiate(WASM), this.#crash]);
  }

  async #attach(bytes) {
    await this.#duckdb.registerFileBuffer("file", new Uint8Array(bytes));
    this.#connection = await this.#duckdb.connect();
    await this.#connection.query(`
      set autoinstall_known_extensions = false;
      set autoload_known_extensions = false;
      attach 'file' as model (type duckdb, read_only);
      set enable_external_access = false;
      use model`);
  }

  async #query(sql, parameters) {
    const statement = await this.#connection.prepare(sql);
    try {
      return (await statement.query(...parameters)).toArray().map((row) => row.toJSON());
    } finally {
      await statement.close();
    }
  }

  #explained(request) {
    return Promise.race([request, this.#crash]).catch((cause) => {
      const [detail] = cause.message.split("\n");
      throw new Error(`${this.#name} ${advice(detail)} DuckDB says: ${detail}`, { cause });
    });
  }

  rows(sql, ...parameters) {
    return this.#explained(this.#query(sql, parameters));
  }

  async close() {
    await this.#duckdb?.terminate();
  }
}
