import * as vscode from "vscode";

import { language, type ModStatus } from "./protocol";

function describe(mod: ModStatus): vscode.MarkdownString {
    const text = new vscode.MarkdownString();
    const addLine = (label: string, value: string) => text.appendMarkdown(`**${label}:** `).appendText(`${value}\n`);
    addLine("Mod", vscode.Uri.parse(mod.uri).fsPath);
    addLine("Game", mod.game || "not known");
    for (const base of mod.bases) addLine("Base", base);
    if (mod.bases.length === 0) addLine("Bases", mod.needsGame ? "not named; click to choose the game" : "none");
    for (const why of new Set(mod.skipped.map((each) => each.why))) {
        const checks = mod.skipped.filter((each) => each.why === why).map((each) => each.check);
        addLine("Not checked", `${checks.join(", ")}, because ${why}`);
    }
    return text;
}

function holds(mod: ModStatus, file: vscode.Uri): boolean {
    // An archive's entry names its mod in the query.
    const path = file.query === "" ? file.path : vscode.Uri.parse(`file:${file.query}`).path;
    return `${path}/`.toLowerCase().startsWith(`${vscode.Uri.parse(mod.uri).path}/`.toLowerCase());
}

/** The item in the status bar, which says what the mod at hand is checked against. */
export class Status implements vscode.Disposable {
    private readonly item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
    private readonly subscription = vscode.window.onDidChangeActiveTextEditor(() => {
        this.show();
    });
    /** Nothing until the first check has ended. */
    private mods: ModStatus[] | undefined;
    private shown = "";

    constructor() {
        this.item.name = "extkit";
    }

    /** The innermost that holds the active file, or else the first. */
    get mod(): ModStatus | undefined {
        const file = vscode.window.activeTextEditor?.document.uri;
        return this.mods?.filter((mod) => file !== undefined && holds(mod, file)).at(-1) ?? this.mods?.[0];
    }

    update(mods: ModStatus[]): void {
        this.mods = mods;
        this.show();
    }

    dispose(): void {
        this.subscription.dispose();
        this.item.dispose();
    }

    private show(): void {
        if (this.mods === undefined) return;
        const { item, mod } = this;
        const isOurs = vscode.window.activeTextEditor?.document.languageId === language;
        // Setting the same again would close the tooltip.
        const state = JSON.stringify(mod ?? isOurs);
        if (state === this.shown) return;
        this.shown = state;
        if (mod === undefined) {
            item.text = "extkit: no mod";
            item.tooltip = "Only the open files are checked. Open a mod's folder, the one that holds resource/.";
            item.command = undefined;
        } else {
            const skipped = mod.skipped.length > 0 ? `, ${String(mod.skipped.length)} skipped` : "";
            item.text = mod.needsGame ? "$(warning) extkit: no game" : `extkit: ${mod.game || "either game"}${skipped}`;
            item.tooltip = describe(mod);
            item.command = mod.needsGame
                ? "extkit.chooseGame"
                : { title: "Settings", command: "workbench.action.openSettings", arguments: ["@ext:extkit.extkit"] };
        }
        if (mod !== undefined || isOurs) item.show();
        else item.hide();
    }
}
