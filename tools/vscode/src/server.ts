import * as vscode from "vscode";
import {
    DidChangeConfigurationNotification,
    LanguageClient,
    type Middleware,
    type StaticFeature,
} from "vscode-languageclient/node";

import type { Program } from "./program";
import { archiveScheme, language, type ModStatus, statusMethod } from "./protocol";
import { serverSettings } from "./settings";

const wantsStatus: StaticFeature = {
    fillClientCapabilities(capabilities) {
        capabilities.experimental = { extkitStatus: true };
    },
    initialize: () => undefined,
    getState: () => ({ kind: "static" }),
    clear: () => undefined,
};

/** The language server, across its restarts. */
export class Server {
    private readonly checks = new vscode.EventEmitter<ModStatus[]>();
    private client: Promise<LanguageClient | undefined> = Promise.resolve(undefined);
    /** Fires whenever a text, a file on disk or a setting has changed and has been checked. */
    readonly onDidCheck = this.checks.event;

    constructor(
        private readonly log: vscode.LogOutputChannel,
        private readonly middleware: Middleware,
    ) {}

    async restart(program: Program): Promise<void> {
        this.client = this.stop().then(() => this.start(program));
        await this.client;
    }

    async stop(): Promise<void> {
        const client = await this.client;
        // A server that is too busy to answer is killed, which is as good.
        if (client?.isRunning()) await client.stop().catch(() => undefined);
    }

    /** Waits for the server to start, as a tab that is restored must. */
    async request<Result>(method: string, params: object): Promise<Result> {
        const client = await this.client;
        if (client === undefined) throw new Error("extkit's language server is not running");
        return client.sendRequest<Result>(method, params);
    }

    async sendSettings(): Promise<void> {
        const settings = { extkit: serverSettings() };
        await (await this.client)?.sendNotification(DidChangeConfigurationNotification.type, { settings });
    }

    private async start({ command, env }: Program): Promise<LanguageClient | undefined> {
        const client = new LanguageClient(
            "extkit",
            { command, args: ["lsp"], options: { env: { ...process.env, ...env } } },
            {
                documentSelector: ["file", "untitled", archiveScheme].map((scheme) => ({ scheme, language })),
                initializationOptions: serverSettings,
                outputChannel: this.log,
                middleware: this.middleware,
            },
        );
        client.registerFeature(wantsStatus);
        client.onNotification(statusMethod, ({ mods }: { mods: ModStatus[] }) => {
            this.checks.fire(mods);
        });
        // The client tells the user why it could not start.
        return client.start().then(
            () => client,
            () => undefined,
        );
    }
}
