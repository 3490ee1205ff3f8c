import assert from "node:assert/strict";
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import * as lsp from "vscode-languageserver-protocol/node";

import type { Folder } from "./folder";

/** One build of the program. */
export interface Build {
    name: string;
    command: [string, ...string[]];
    /** What precedes an absolute path of this machine, as the program sees it. */
    drive: string;
}

export function builds(): Build[] {
    const { EXTKIT_PROGRAM: program, EXTKIT_WINDOWS_EXE: exe } = process.env;
    assert.ok(program, "EXTKIT_PROGRAM names no program; run tools/vscode/test");
    const native: Build = { name: "the program", command: [program], drive: "" };
    return exe ? [native, { name: "the Windows program under Wine", command: ["wine", exe], drive: "z:" }] : [native];
}

/** Talks to a server through the protocol library that VS Code's own client is built on. */
export class Editor {
    readonly process: ChildProcessWithoutNullStreams;
    readonly connection: lsp.ProtocolConnection;
    private readonly texts = new Map<string, string>();
    private readonly waiting = new Map<string, (diagnostics: lsp.Diagnostic[]) => void>();
    private version = 0;

    constructor(
        private readonly build: Build,
        private readonly folder: Folder,
    ) {
        const [program, ...rest] = build.command;
        this.process = spawn(program, [...rest, "lsp"]);
        this.connection = lsp.createProtocolConnection(this.process.stdout, this.process.stdin);
        this.connection.onNotification(lsp.PublishDiagnosticsNotification.type, ({ uri, diagnostics }) => {
            this.waiting.get(uri)?.(diagnostics);
        });
        this.connection.listen();
    }

    async start(settings: object): Promise<lsp.InitializeResult> {
        const params = { processId: null, rootUri: this.uri("mod"), capabilities: {}, initializationOptions: settings };
        const result = await this.connection.sendRequest(lsp.InitializeRequest.type, params);
        await this.connection.sendNotification(lsp.InitializedNotification.type, {});
        return result;
    }

    /** Gives the exit status. */
    async stop(): Promise<unknown> {
        const exited = once(this.process, "exit");
        await this.connection.sendRequest(lsp.ShutdownRequest.type);
        await this.connection.sendNotification(lsp.ExitNotification.type);
        const status: unknown = (await exited)[0];
        this.connection.dispose();
        return status;
    }

    /** Spelt as VS Code spells it, with a drive letter in lower case and its colon escaped. */
    uri(name: string): string {
        const path = (this.build.drive + join(this.folder.path, name)).replace(/^\//, "");
        return "file:///" + path.split("/").map(encodeURIComponent).join("/");
    }

    nextDiagnostics(name: string): Promise<lsp.Diagnostic[]> {
        return new Promise((resolve) => this.waiting.set(this.uri(name), resolve));
    }

    async open(name: string, text: string): Promise<lsp.Diagnostic[]> {
        const diagnostics = this.nextDiagnostics(name);
        this.texts.set(name, text);
        const textDocument = { uri: this.uri(name), languageId: "gem-ext", version: ++this.version, text };
        await this.connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, { textDocument });
        return diagnostics;
    }

    /** Sends only the change, as an editor does. */
    async replace(name: string, old: string, text: string): Promise<lsp.Diagnostic[]> {
        const diagnostics = this.nextDiagnostics(name);
        const contentChanges = [{ range: this.range(name, old), text }];
        this.texts.set(
            name,
            this.text(name).replace(old, () => text),
        );
        const textDocument = { uri: this.uri(name), version: ++this.version };
        await this.connection.sendNotification(lsp.DidChangeTextDocumentNotification.type, {
            textDocument,
            contentChanges,
        });
        return diagnostics;
    }

    /** Where some text first stands. JavaScript counts in UTF-16, as the protocol does. */
    range(name: string, piece: string): lsp.Range {
        const start = this.text(name).indexOf(piece);
        assert.notEqual(start, -1, `${name} lacks ${piece}`);
        const position = (offset: number) => {
            const lines = this.text(name).slice(0, offset).split("\n");
            return { line: lines.length - 1, character: lines.at(-1)?.length ?? 0 };
        };
        return { start: position(start), end: position(start + piece.length) };
    }

    /** A cursor right after some text. */
    after(name: string, piece: string): lsp.TextDocumentPositionParams {
        return { textDocument: { uri: this.uri(name) }, position: this.range(name, piece).end };
    }

    private text(name: string): string {
        return this.texts.get(name) ?? assert.fail(`${name} is not open`);
    }
}
