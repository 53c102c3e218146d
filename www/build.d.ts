// Constants that tools/bundle.ts fills in.

/** The Rust core, gzipped and then in base 64. */
declare const GZIPPED_WASM: string;
/** The same in a script and in the threaded build that was made with it. */
declare const BUILD_ID: string;
declare const WORKER_SOURCE: string;
declare const WORKBOOK_SOURCE: string;
declare const WIDGET_CSS: string;
declare const EXERCISE_CSS: string;
/** Filled in by tools/teach.ts. Empty unless the build was told where the site will be. */
declare const SITE_URL: string;
