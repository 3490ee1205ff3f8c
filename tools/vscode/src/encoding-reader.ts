import { spawn } from "node:child_process";
import { once } from "node:events";
import { createProtocolConnection, InitializeRequest, type ProtocolConnection } from "vscode-languageclient/node";

import type { Program } from "./program";
import { type Encoding, encodingMethod } from "./protocol";

/** Asks the program for the encoding of files. It has a process of its own, so that no long check holds it up. */
export class EncodingReader {
    private connection: Promise<ProtocolConnection> | undefined;

    constructor(private readonly program: () => Program) {}

    async encodingOf(uri: string): Promise<Encoding> {
        this.connection ??= this.connect();
        try {
            return await (await this.connection).sendRequest<Encoding>(encodingMethod, { uri });
        } catch (error) {
            this.dispose();
            throw error;
        }
    }

    /** The next question starts another process. */
    dispose(): void {
        this.connection?.then(
            (connection) => {
                connection.end();
            },
            () => undefined,
        );
        this.connection = undefined;
    }

    private async connect(): Promise<ProtocolConnection> {
        const { command, env } = this.program();
        const child = spawn(command, ["lsp"], { env: { ...process.env, ...env }, windowsHide: true });
        await once(child, "spawn");
        const connection = createProtocolConnection(child.stdout, child.stdin);
        child.on("close", () => {
            connection.dispose();
        });
        connection.listen();
        await connection.sendRequest(InitializeRequest.method, { processId: null, capabilities: {} });
        return connection;
    }
}
