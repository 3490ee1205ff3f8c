// What the extension and the server agree on beyond the Language Server Protocol. docs/editor.md describes it.

export const language = "gem-ext";
export const archiveScheme = "extkit-archive";

export const expandMethod = "extkit/expand";

export interface Expansion {
    /** What the file yields. */
    text: string;
    /** The file through which it was read, which may be itself. */
    root: string;
}

export const encodingMethod = "extkit/encoding";

/** But for `ascii`, these are VS Code's own names. Null is for UTF-16, which it finds by itself, or for no file. */
export type Encoding = "ascii" | "utf8" | "utf8bom" | "windows1251" | null;

export const statusMethod = "extkit/status";

export interface ModStatus {
    uri: string;
    /** Empty if it is not known. */
    game: string;
    bases: string[];
    needsGame: boolean;
    skipped: { check: string; why: string }[];
}

export const gamesMethod = "extkit/games";
export const setGameMethod = "extkit/setGame";

export interface InstalledGame {
    id: string;
    title: string;
    folder: string;
}
