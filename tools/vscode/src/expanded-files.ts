import { posix } from "node:path";
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

import { type Expansion, expandMethod, language } from "./protocol";

const scheme = "extkit-expanded";
const refreshDelayMs = 300;

/** Read-only views of files as the game reads them. They follow edits, since any file may be one that is included. */
export class ExpandedFiles implements vscode.TextDocumentContentProvider, vscode.Disposable {
    private readonly changes = new vscode.EventEmitter<vscode.Uri>();
    private readonly subscriptions: vscode.Disposable;
    private timer: NodeJS.Timeout | undefined;
    readonly onDidChange = this.changes.event;

    constructor(private readonly client: () => LanguageClient | undefined) {
        this.subscriptions = vscode.Disposable.from(
            this.changes,
            vscode.workspace.registerTextDocumentContentProvider(scheme, this),
            vscode.workspace.onDidChangeTextDocument(({ document }) => {
                if (document.languageId === language && document.uri.scheme !== scheme) this.refreshSoon();
            }),
        );
    }

    async showActive(): Promise<void> {
        const source = vscode.window.activeTextEditor?.document.uri;
        if (source === undefined) return;
        const path = `${posix.basename(source.path)} (expanded)`;
        const view = await vscode.workspace.openTextDocument(
            vscode.Uri.from({ scheme, path, query: source.toString() }),
        );
        await vscode.window.showTextDocument(await vscode.languages.setTextDocumentLanguage(view, language), {
            viewColumn: vscode.ViewColumn.Beside,
            preserveFocus: true,
        });
    }

    async provideTextDocumentContent(view: vscode.Uri): Promise<string> {
        const params = { textDocument: { uri: view.query } };
        const expansion = await this.client()?.sendRequest<Expansion | null>(expandMethod, params);
        return expansion ? `; As read through ${expansion.root}\n${expansion.text}` : "; The file is not open.\n";
    }

    dispose(): void {
        clearTimeout(this.timer);
        this.subscriptions.dispose();
    }

    private refreshSoon(): void {
        clearTimeout(this.timer);
        this.timer = setTimeout(() => {
            for (const { uri } of vscode.workspace.textDocuments) {
                if (uri.scheme === scheme) this.changes.fire(uri);
            }
        }, refreshDelayMs);
    }
}
