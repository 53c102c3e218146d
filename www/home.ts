const source = (document.currentScript as HTMLScriptElement | null)?.src ?? "";

/** Where this script came from; nothing if it was inlined in the page or bundled into another. */
export const SCRIPT_URL: string | undefined = /^(https?|file):/.test(source) ? source : undefined;
