import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** A temporary folder. Its name has a space and Cyrillic letters, as modders' folders do. */
export class Folder {
    readonly path = mkdtempSync(join(tmpdir(), "мой mod-"));

    constructor(files: Record<string, string>) {
        for (const [name, text] of Object.entries(files)) this.write(name, text);
    }

    write(name: string, content: string | Uint8Array): void {
        mkdirSync(dirname(join(this.path, name)), { recursive: true });
        writeFileSync(join(this.path, name), content);
    }

    remove(): void {
        rmSync(this.path, { recursive: true });
    }
}
