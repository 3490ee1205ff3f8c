// What the extension and the server agree on beyond the Language Server Protocol.

export const language = "gem-ext";

export const expandMethod = "extkit/expand";

export interface Expansion {
    /** What the file yields. */
    text: string;
    /** The file through which it was read, which may be itself. */
    root: string;
}
