import * as vscode from "vscode";

import { messageOf } from "./messages";
import { language } from "./protocol";

const refreshDelayMs = 300;

/** Read-only documents whose text comes from the server. As a file system, they come back when the window reloads. */
export class ServedFiles implements vscode.FileSystemProvider, vscode.Disposable {
    private readonly changes = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
    private readonly known = new Map<string, { text: string; mtime: number }>();
    private readonly subscriptions: vscode.Disposable;
    private timer: NodeJS.Timeout | undefined;
    readonly onDidChangeFile = this.changes.event;

    constructor(
        private readonly scheme: string,
        whyReadOnly: string,
        private readonly fetch: (uri: vscode.Uri) => Promise<string>,
    ) {
        const options = { isCaseSensitive: true, isReadonly: new vscode.MarkdownString(whyReadOnly) };
        this.subscriptions = vscode.Disposable.from(
            this.changes,
            vscode.workspace.registerFileSystemProvider(scheme, this, options),
            vscode.workspace.onDidOpenTextDocument(async (document) => {
                if (document.uri.scheme === scheme && document.languageId === "plaintext")
                    await vscode.languages.setTextDocumentLanguage(document, language);
            }),
            vscode.workspace.onDidCloseTextDocument(({ uri }) => this.known.delete(uri.toString())),
        );
    }

    /** Has VS Code look at the open documents again. It reloads those whose text has changed. */
    refreshSoon(): void {
        clearTimeout(this.timer);
        this.timer = setTimeout(() => {
            const open = vscode.workspace.textDocuments.filter(({ uri }) => uri.scheme === this.scheme);
            if (open.length > 0)
                this.changes.fire(open.map(({ uri }) => ({ type: vscode.FileChangeType.Changed, uri })));
        }, refreshDelayMs);
    }

    async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
        const { bytes, mtime } = await this.load(uri);
        return { type: vscode.FileType.File, ctime: 0, mtime, size: bytes.length };
    }

    async readFile(uri: vscode.Uri): Promise<Uint8Array> {
        return (await this.load(uri)).bytes;
    }

    readDirectory(): [] {
        return [];
    }

    watch(): vscode.Disposable {
        return vscode.Disposable.from();
    }

    readonly createDirectory = refuse;
    readonly writeFile = refuse;
    readonly delete = refuse;
    readonly rename = refuse;

    dispose(): void {
        clearTimeout(this.timer);
        this.subscriptions.dispose();
    }

    private async load(uri: vscode.Uri): Promise<{ bytes: Uint8Array; mtime: number }> {
        const text = await this.fetch(uri).catch((error: unknown) => {
            throw vscode.FileSystemError.Unavailable(messageOf(error));
        });
        const last = this.known.get(uri.toString());
        const mtime = last?.text === text ? last.mtime : Date.now();
        this.known.set(uri.toString(), { text, mtime });
        // The byte order mark keeps VS Code from guessing.
        return { bytes: Buffer.from(`\uFEFF${text}`), mtime };
    }
}

function refuse(uri: vscode.Uri): never {
    throw vscode.FileSystemError.NoPermissions(uri);
}
