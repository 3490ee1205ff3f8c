import { posix } from "node:path";
import * as vscode from "vscode";

import type { EncodingReader } from "./encoding-reader";
import { withoutLinks } from "./messages";
import { isAscii } from "./misread-text";
import { type Encoding, language } from "./protocol";
import { editsToSaveUtf8, reopen, reopenWithChanges, repairText } from "./reopen";

/** For a file that has only ASCII so far: what the user has set, and not the extension's own fallback. */
function encodingForNewText(document: vscode.TextDocument): string {
    const set = vscode.workspace.getConfiguration("files", document).inspect<string>("encoding");
    const forLanguage = set?.workspaceFolderLanguageValue ?? set?.workspaceLanguageValue ?? set?.globalLanguageValue;
    return forLanguage ?? set?.workspaceFolderValue ?? set?.workspaceValue ?? set?.globalValue ?? "utf8";
}

/**
 * Has each file open in its true encoding, since VS Code only guesses. Until then a file in doubt is read as
 * Windows-1251, which package.json sets, because any bytes come through that unchanged.
 */
export class Encodings implements vscode.Disposable {
    /** What was on disk when a document was last right. While that stays, the user may reopen it in another. */
    private readonly settled = new WeakMap<vscode.TextDocument, Encoding>();
    /** The last attempt on each, after which the next starts. */
    private readonly attempts = new WeakMap<vscode.TextDocument, Promise<boolean>>();
    /** The true encoding of those that were changed too early to be reopened in it. */
    private readonly overdue = new WeakMap<vscode.TextDocument, string>();
    private readonly subscriptions: vscode.Disposable;

    constructor(
        private readonly reader: EncodingReader,
        private readonly log: vscode.LogOutputChannel,
    ) {
        this.subscriptions = vscode.Disposable.from(
            vscode.workspace.onDidOpenTextDocument((document) => {
                this.watch(document);
            }),
            vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
                const wasReloaded = !document.isDirty && contentChanges.length > 0;
                if (wasReloaded || !this.settled.has(document)) this.watch(document);
            }),
            vscode.workspace.onWillSaveTextDocument((event) => {
                const { document } = event;
                if (this.attempts.has(document) && !this.settled.has(document))
                    event.waitUntil(this.beforeSave(document));
            }),
        );
        for (const document of vscode.workspace.textDocuments) this.watch(document);
    }

    /** Opens the files of an edit in their encodings, since VS Code may save them as soon as it has made the edit. */
    async prepare(edit: vscode.WorkspaceEdit): Promise<void> {
        for (const [uri] of edit.entries()) {
            if (await this.settle(await vscode.workspace.openTextDocument(uri))) continue;
            throw new Error(`${posix.basename(uri.path)} is open in the wrong encoding; reopen it first`);
        }
    }

    dispose(): void {
        this.subscriptions.dispose();
    }

    private watch(document: vscode.TextDocument): void {
        if (document.languageId === language && document.uri.scheme === "file") void this.settle(document);
    }

    private async beforeSave(document: vscode.TextDocument): Promise<vscode.TextEdit[]> {
        if (await this.settle(document)) return [];
        const isUtf8 = document.encoding === "windows1251" && this.overdue.get(document) === "utf8";
        return isUtf8 ? editsToSaveUtf8(document) : [];
    }

    /** False if the document stays in a wrong encoding, as it must while it has unsaved changes. */
    private settle(document: vscode.TextDocument): Promise<boolean> {
        const attempt = Promise.resolve(this.attempts.get(document))
            .then(() => this.trySettling(document))
            .catch((error: unknown) => {
                this.log.error(`cannot set the encoding of ${document.uri.fsPath}:`, error);
                return false;
            });
        this.attempts.set(document, attempt);
        return attempt;
    }

    private async trySettling(document: vscode.TextDocument): Promise<boolean> {
        const actual = await this.reader.encodingOf(document.uri.toString());
        const isKnown = this.settled.has(document) && (actual === "ascii" || this.settled.get(document) === actual);
        if (document.isClosed || isKnown) return true;
        const isFallback = actual === "ascii" && document.encoding === "windows1251";
        const encoding = isFallback ? encodingForNewText(document) : actual === "ascii" ? null : actual;
        if (encoding !== null && encoding !== document.encoding) {
            if (document.isDirty) {
                if (actual === "ascii" && isAscii(document.getText())) return true;
                await this.rescue(document, encoding);
                return false;
            }
            if (!(await reopen(document, encoding))) adviseReverting(document);
        }
        this.settled.set(document, actual);
        return true;
    }

    private async rescue(document: vscode.TextDocument, encoding: string): Promise<void> {
        if (this.overdue.has(document)) return;
        this.overdue.set(document, encoding);
        // UTF-8 can hold the true text, so then even a save that comes first loses none.
        if (document.encoding === "utf8") await repairText(document, document.encoding, encoding);
        const message = `${nameOf(document)} was changed while it was open in the wrong encoding. Reopen it before you save.`;
        void vscode.window.showErrorMessage(message, "Reopen and Keep My Changes").then(async (choice) => {
            if (choice === undefined || this.settled.has(document)) return;
            if (!(await reopenWithChanges(document, encoding))) adviseReverting(document);
        });
    }
}

function nameOf(document: vscode.TextDocument): string {
    return withoutLinks(posix.basename(document.uri.path));
}

function adviseReverting(document: vscode.TextDocument): void {
    void vscode.window.showErrorMessage(
        `Saving ${nameOf(document)} now would destroy text. Copy your changes, then use "Revert File".`,
    );
}
