/** Raise it when the finder improves, so that stored text is read again. It is apart so that asking loads no parser. */
export const FINDER_VERSION = 1;
