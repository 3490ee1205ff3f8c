import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";

const patienceMs = 60_000;
/** The tests have a network of their own, so no other program holds it. */
const address = "127.0.0.1:8123";

const userSettings = {
    "files.autoSave": "off",
    "chat.disableAIFeatures": true,
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.editor.enablePreview": false,
    "editor.minimap.enabled": false,
    "git.enabled": false,
};

/** Repeats a step until it stops throwing. */
export async function eventually(step: () => unknown, limitMs = patienceMs): Promise<void> {
    const end = Date.now() + limitMs;
    for (;;) {
        try {
            await step();
            return;
        } catch (error) {
            if (Date.now() > end) throw error;
        }
        await sleep(100);
    }
}

/** Starts code-server with the extension installed, and with all its files in `home`. */
function startCodeServer(home: string, environment: NodeJS.ProcessEnv): ChildProcess {
    const { EXTKIT_CODE_SERVER: prefix, EXTKIT_VSIX: vsix, PATH: path } = process.env;
    assert.ok(prefix && vsix, "run tools/vscode/test-in-vscode");
    for (const scope of ["User", "Machine"]) {
        mkdirSync(join(home, "data", scope), { recursive: true });
        writeFileSync(join(home, "data", scope, "settings.json"), JSON.stringify(userSettings));
    }
    const env = {
        ...environment,
        HOME: home,
        PATH: [join(prefix, "bin"), path].join(delimiter),
        EXTENSIONS_GALLERY: "{}",
    };
    const folders = ["--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "extensions")];
    execFileSync("code-server", [...folders, "--install-extension", vsix], { env });
    const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
    return spawn("code-server", [...folders, ...quiet, "--bind-addr", address, "--auth", "none"], {
        env,
        detached: true,
        stdio: "ignore",
    });
}

/** A window of real VS Code, worked by keys and clicks. */
export class Window {
    private constructor(
        readonly page: Page,
        private readonly browser: Browser,
        private readonly server: ChildProcess,
        private readonly home: string,
    ) {}

    static async start(environment: NodeJS.ProcessEnv): Promise<Window> {
        const home = mkdtempSync(join(tmpdir(), "extkit-vscode-"));
        const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
        const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
        try {
            const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
            page.setDefaultTimeout(patienceMs);
            return new Window(page, browser, startCodeServer(home, environment), home);
        } catch (error) {
            await browser.close();
            throw error;
        }
    }

    async stop(): Promise<void> {
        const exited = this.server.exitCode === null ? once(this.server, "exit") : undefined;
        await this.browser.close();
        // It leads a process group, which has the extension host and the language server too.
        if (exited && this.server.pid !== undefined) process.kill(-this.server.pid, "SIGKILL");
        await exited;
        rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
    }

    async load(kind: "folder" | "workspace", path: string): Promise<void> {
        await eventually(() => fetch(`http://${address}/healthz`));
        await this.page.goto(`http://${address}/?${kind}=${encodeURIComponent(path)}`);
        await this.page.locator(".explorer-folders-view").waitFor();
    }

    /** Waits until one of the elements shows the text. */
    async sees(selector: string, text: string | RegExp, limitMs = patienceMs): Promise<Locator> {
        const found = this.page.locator(selector).filter({ hasText: text, visible: true }).first();
        await found.waitFor({ timeout: limitMs }).catch(async () => {
            const shown = await this.page.locator(selector).allInnerTexts();
            assert.fail(`${selector} lacks ${String(text)}; it shows ${JSON.stringify(shown)}`);
        });
        return found;
    }

    /** Repeats a request until its result shows, since one that comes too early is not answered later. */
    async asksUntil(ask: () => Promise<unknown>, selector: string, text: string | RegExp): Promise<Locator> {
        await eventually(async () => {
            await this.press("Escape");
            await ask();
            await this.sees(selector, text, 5000);
        });
        return this.sees(selector, text);
    }

    async press(...keys: string[]): Promise<void> {
        for (const key of keys) await this.page.keyboard.press(key);
    }

    /** Types into the quick input, and takes the row that shows the label. */
    async pick(query: string, label: string | RegExp): Promise<void> {
        const ask = async () => {
            await this.press("F1");
            await this.page.locator(".quick-input-widget input").fill(query, { timeout: 5000 });
        };
        await eventually(async () => {
            await (await this.asksUntil(ask, ".quick-input-list .monaco-list-row", label)).click({ timeout: 5000 });
        });
    }

    async run(command: string): Promise<void> {
        await this.pick(`>${command}`, command);
    }

    /** Opens a file, with the cursor at a line and column that count from 1. */
    async open(path: string, line = 1, column = 1): Promise<void> {
        await this.pick(`${path}:${String(line)}:${String(column)}`, basename(path));
        await this.page.locator(`.monaco-editor.focused[data-uri$="/${basename(path)}"]`).waitFor();
        await this.sees(".statusbar", `Ln ${String(line)}, Col`);
    }

    /** Waits until an editor shows the text. It draws a space as a no-break space. */
    async shows(text: string): Promise<void> {
        const pattern = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll(" ", "\\s");
        await this.sees(".editor-instance .view-lines", new RegExp(pattern));
    }
}
