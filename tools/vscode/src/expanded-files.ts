// Views of files as the game reads them.

import { posix } from "node:path";
import * as vscode from "vscode";

import { type Expansion, expandMethod } from "./protocol";
import { ServedFiles } from "./served-files";
import type { Server } from "./server";

const scheme = "extkit-expanded";

export function serveExpandedFiles(server: Server): ServedFiles {
    return new ServedFiles(scheme, "This is what the game reads. Edit the file that it comes from.", async (view) => {
        const expansion = await server.request<Expansion | null>(expandMethod, { textDocument: { uri: view.query } });
        return expansion ? `; As read through ${expansion.root}\n${expansion.text}` : "; The file is gone.\n";
    });
}

export async function showExpandedFile(): Promise<void> {
    const source = vscode.window.activeTextEditor?.document.uri;
    if (source === undefined || source.scheme === scheme) return;
    const path = `/${posix.basename(source.path)} (expanded)`;
    await vscode.window.showTextDocument(vscode.Uri.from({ scheme, path, query: source.toString() }), {
        viewColumn: vscode.ViewColumn.Beside,
        preserveFocus: true,
        preview: false,
    });
}
