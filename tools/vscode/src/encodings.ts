import { posix } from "node:path";
import * as vscode from "vscode";

import type { EncodingReader } from "./encoding-reader";
import { withoutLinks } from "./messages";
import { isAscii, repairedText } from "./misread-text";
import { type Encoding, language } from "./protocol";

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
    private readonly warned = new WeakSet<vscode.TextDocument>();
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
        if (document.languageId !== language || document.uri.scheme !== "file") return;
        this.settle(document).catch((error: unknown) => {
            this.log.error(`cannot set the encoding of ${document.uri.fsPath}:`, error);
        });
    }

    /** False if unsaved changes keep the document in a wrong encoding. */
    private async settle(document: vscode.TextDocument): Promise<boolean> {
        const actual = await this.reader.encodingOf(document.uri.toString());
        const isNew = !this.settled.has(document);
        if (document.isClosed || (!isNew && (actual === "ascii" || this.settled.get(document) === actual))) return true;
        const isFallback = actual === "ascii" && document.encoding === "windows1251";
        const encoding = isFallback ? encodingForNewText(document) : actual === "ascii" ? null : actual;
        if (encoding !== null && encoding !== document.encoding) {
            if (document.isDirty) {
                if (actual === "ascii" && isAscii(document.getText())) return true;
                this.offerToReopen(document, encoding);
                return false;
            }
            await vscode.workspace.openTextDocument(document.uri, { encoding });
        }
        this.settled.set(document, actual);
        return true;
    }

    private offerToReopen(document: vscode.TextDocument, encoding: string): void {
        if (this.warned.has(document)) return;
        this.warned.add(document);
        const name = withoutLinks(posix.basename(document.uri.path));
        void vscode.window
            .showErrorMessage(
                `${name} was changed while it was open in the wrong encoding. Saving it now can destroy text.`,
                "Reopen and Keep My Changes",
            )
            .then(async (choice) => {
                if (choice === undefined || (await reopenWithChanges(document, encoding))) return;
                await vscode.window.showErrorMessage(`Copy your changes, then use "Revert File" on ${name}.`);
            });
    }
}

async function reopenWithChanges(document: vscode.TextDocument, encoding: string): Promise<boolean> {
    const { workspace } = vscode;
    if (document.isClosed || document.encoding === encoding) return true;
    const bytes = await workspace.fs.readFile(document.uri);
    const misread = await workspace.decode(bytes, { encoding: document.encoding });
    const meant = await workspace.decode(bytes, { encoding });
    await vscode.window.showTextDocument(document);
    const text = repairedText(document.getText(), misread, meant);
    if (text === undefined) return false;
    await vscode.commands.executeCommand("workbench.action.files.revert");
    const reopened = await workspace.openTextDocument(document.uri, { encoding });
    const edit = new vscode.WorkspaceEdit();
    edit.replace(reopened.uri, new vscode.Range(0, 0, reopened.lineCount, 0), text);
    return workspace.applyEdit(edit);
}
