import * as vscode from "vscode";
import { TextDocumentContentRequest, type TextDocumentContentResult } from "vscode-languageclient/node";

import { chooseGame } from "./choose-game";
import { EncodingReader } from "./encoding-reader";
import { Encodings } from "./encodings";
import { serveExpandedFiles, showExpandedFile } from "./expanded-files";
import { findProgram } from "./program";
import { archiveScheme, type ModStatus } from "./protocol";
import { ServedFiles } from "./served-files";
import { Server } from "./server";
import { Status } from "./status";

let running: Server | undefined;

function serveArchives(server: Server): ServedFiles {
    return new ServedFiles(
        archiveScheme,
        "This file lies in an archive. To change it, copy it into your mod.",
        async (uri) => {
            const params = { uri: uri.toString() };
            return (await server.request<TextDocumentContentResult>(TextDocumentContentRequest.method, params)).text;
        },
    );
}

/** Asks once in a workspace. Later the status item leads to the same question. */
async function offerGame(server: Server, memory: vscode.Memento, mods: ModStatus[]): Promise<void> {
    const key = "hasOfferedGame";
    const mod = mods.find((each) => each.needsGame && vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(each.uri)));
    if (mod === undefined || memory.get<boolean>(key, false)) return;
    await Promise.all([memory.update(key, true), chooseGame(server, mod.uri)]);
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
    const program = () =>
        findProgram(
            vscode.workspace.getConfiguration("extkit").get("program", ""),
            context.extensionPath,
            process.platform,
        );
    const log = vscode.window.createOutputChannel("extkit", { log: true });
    const reader = new EncodingReader(program);
    const encodings = new Encodings(reader, log);
    const server = new Server(log, {
        async provideRenameEdits(document, position, name, token, next) {
            const edit = await next(document, position, name, token);
            if (edit) await encodings.prepare(edit);
            return edit;
        },
    });
    const restart = () => {
        reader.dispose();
        return server.restart(program());
    };
    const started = server.restart(program());
    running = server;

    const status = new Status();
    const served = [serveArchives(server), serveExpandedFiles(server)];
    context.subscriptions.push(
        log,
        reader,
        encodings,
        status,
        ...served,
        server.onDidCheck(async (mods) => {
            status.update(mods);
            for (const files of served) files.refreshSoon();
            await offerGame(server, context.workspaceState, mods);
        }),
        vscode.commands.registerCommand("extkit.showExpanded", showExpandedFile),
        vscode.commands.registerCommand("extkit.restart", restart),
        vscode.commands.registerCommand("extkit.chooseGame", async () => {
            if (status.mod) await chooseGame(server, status.mod.uri);
            else await vscode.window.showInformationMessage("Open a mod's folder first, the one that holds resource/.");
        }),
        vscode.workspace.onDidChangeConfiguration(async (change) => {
            if (change.affectsConfiguration("extkit.program")) await restart();
            else if (change.affectsConfiguration("extkit")) await server.sendSettings();
        }),
        vscode.workspace.onDidChangeWorkspaceFolders(() => server.sendSettings()),
        vscode.workspace.onDidGrantWorkspaceTrust(() => server.sendSettings()),
    );
    await started;
}

export async function deactivate(): Promise<void> {
    await running?.stop();
}
