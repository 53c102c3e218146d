// Constants that tools/bundle.ts fills in.

/** The Rust core as tools/pack leaves it, and the gzipped wasm that undoes that. Both in base 64. */
declare const PACKED_WASM: string;
declare const UNPACKER: string;
/** The same in a script and in the threaded build that was made with it. */
declare const BUILD_ID: string;
declare const WORKER_SOURCE: string;
declare const WIDGET_CSS: string;
