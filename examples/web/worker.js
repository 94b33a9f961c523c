// DuckDB's worker, made to report a failed download of its wasm. Left alone, it would never answer.
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));
importScripts("node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-eh.worker.js");
