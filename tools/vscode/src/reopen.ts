// Changing the encoding of a document in which the user may be typing.

import * as vscode from "vscode";

import { repairedLines } from "./misread-text";

/** The file of a document, in the encoding that it was read in and in its own. */
async function readings(document: vscode.TextDocument, wrong: string, right: string): Promise<[string, string]> {
    const bytes = await vscode.workspace.fs.readFile(document.uri);
    const decode = (encoding: string) => vscode.workspace.decode(bytes, { encoding });
    return Promise.all([decode(wrong), decode(right)]);
}

/** Puts right, as an edit, the text that was read in the wrong encoding. False if it cannot. */
export async function repairText(document: vscode.TextDocument, wrong: string, right: string): Promise<boolean> {
    const [misread, meant] = await readings(document, wrong, right);
    // An edit fails if a keystroke comes first.
    for (let tries = 0; tries < 20; ++tries) {
        const lines = repairedLines(document.getText(), misread, meant);
        if (lines === undefined) return false;
        const edit = new vscode.WorkspaceEdit();
        for (const [index, line] of lines.entries()) {
            const { text, range } = document.lineAt(index);
            if (line !== text) edit.replace(document.uri, range, line);
        }
        if (edit.size === 0 || (await vscode.workspace.applyEdit(edit))) return true;
    }
    return false;
}

/**
 * For a document that is about to be saved as Windows-1251, though its file is UTF-8. After the edit the save writes
 * the true text as UTF-8, since each byte has a character of its own in Windows-1251.
 */
export async function editsToSaveUtf8(document: vscode.TextDocument): Promise<vscode.TextEdit[]> {
    const [misread, meant] = await readings(document, "windows1251", "utf8");
    const lines = repairedLines(document.getText(), misread, meant);
    if (lines === undefined) return [];
    const text = await vscode.workspace.decode(Buffer.from(lines.join("\n")), { encoding: "windows1251" });
    return [vscode.TextEdit.replace(new vscode.Range(0, 0, document.lineCount, 0), text)];
}

/** For a document without unsaved changes. False if its text is still wrong. */
export async function reopen(document: vscode.TextDocument, encoding: string): Promise<boolean> {
    const wrong = document.encoding;
    await vscode.workspace.openTextDocument(document.uri, { encoding });
    // After a keystroke in between, VS Code takes the new encoding but keeps the old text.
    return !document.isDirty || repairText(document, wrong, encoding);
}

/** VS Code reopens no document that has unsaved changes, so they are taken out and put back. */
export async function reopenWithChanges(document: vscode.TextDocument, encoding: string): Promise<boolean> {
    if (document.isClosed || document.encoding === encoding) return true;
    const [misread, meant] = await readings(document, document.encoding, encoding);
    await vscode.window.showTextDocument(document);
    const lines = repairedLines(document.getText(), misread, meant);
    if (lines === undefined) return false;
    await vscode.commands.executeCommand("workbench.action.files.revert");
    const edit = new vscode.WorkspaceEdit();
    try {
        await vscode.workspace.openTextDocument(document.uri, { encoding });
    } finally {
        edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), lines.join("\n"));
        await vscode.workspace.applyEdit(edit);
    }
    return true;
}
