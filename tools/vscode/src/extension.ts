import * as vscode from "vscode";
import { DidChangeConfigurationNotification, LanguageClient } from "vscode-languageclient/node";

import { ExpandedFiles } from "./expanded-files";
import { findProgram } from "./program";
import { language } from "./protocol";

let client: LanguageClient | undefined;

const settings = () => vscode.workspace.getConfiguration("extkit");

function createClient(context: vscode.ExtensionContext, log: vscode.LogOutputChannel): LanguageClient {
    const { command, env } = findProgram(settings().get("program", ""), context.extensionPath, process.platform);
    return new LanguageClient(
        "extkit",
        { command, args: ["lsp"], options: { env: { ...process.env, ...env } } },
        {
            documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language })),
            initializationOptions: settings,
            outputChannel: log,
        },
    );
}

async function sendSettings(): Promise<void> {
    await client?.sendNotification(DidChangeConfigurationNotification.type, { settings: { extkit: settings() } });
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
    const log = vscode.window.createOutputChannel("extkit", { log: true });
    const restart = async () => {
        await deactivate();
        client = createClient(context, log);
        await client.start();
    };
    const expanded = new ExpandedFiles(() => client);
    context.subscriptions.push(
        log,
        expanded,
        vscode.commands.registerCommand("extkit.showExpanded", () => expanded.showActive()),
        vscode.commands.registerCommand("extkit.restart", restart),
        vscode.workspace.onDidChangeConfiguration(async (change) => {
            if (change.affectsConfiguration("extkit.program")) await restart();
            else if (change.affectsConfiguration("extkit")) await sendSettings();
        }),
        vscode.workspace.onDidGrantWorkspaceTrust(sendSettings),
    );
    await restart();
}

export async function deactivate(): Promise<void> {
    if (client?.isRunning()) await client.stop();
}
