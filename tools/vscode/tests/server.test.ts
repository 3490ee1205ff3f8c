import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import * as lsp from "vscode-languageserver-protocol/node";

import { type Expansion, expandMethod } from "../src/protocol";
import { type Build, builds, Editor } from "./editor";
import { Folder } from "./folder";

const unit = "mod/resource/entity/dog/dog.def";
const fragment = "mod/resource/entity/dog/legs.inc";
const unitText = [
    '(include "/properties/gaits.inc")',
    "{actor",
    '\t{Chassis "foot" {Run',
    '\t\t(include "legs.inc")',
    '\t\t("pace" name(Slow) s(7.2))',
    "\t\t{Fast 18 12 500} {Normal 9 9 400}",
    "\t}}",
    "}",
    "",
].join("\r\n");
const fragmentText = '("pace" name(Walk) s(3.6))\r\n';
const gaitsText = '; One row.\n(define "pace" {%name %s 1.8 400})\n';

/** A game whose only file is in an archive, and a mod over it. */
function makeFolder(): Folder {
    const folder = new Folder({ [unit]: unitText, [fragment]: fragmentText, "loose/properties/gaits.inc": gaitsText });
    folder.write("game/resource/readme.txt", "");
    const archive = join(folder.path, "game/resource/gamelogic.pak");
    execFileSync("cmake", ["-E", "tar", "cf", archive, "--format=zip", "properties"], {
        cwd: join(folder.path, "loose"),
    });
    return folder;
}

/** Where a file of the server's lies on this machine. */
function localPath(build: Build, uri: string): string {
    const path = decodeURIComponent(new URL(uri).pathname);
    if (build.drive === "") return path;
    return execFileSync("wine", ["winepath", "--unix", path.slice(1)], { encoding: "utf8" }).trim();
}

for (const build of builds()) {
    describe(build.name, { timeout: 120_000 }, () => {
        let folder: Folder;
        let editor: Editor;
        let copy = "";
        const document = (name: string) => ({ textDocument: { uri: editor.uri(name) } });

        before(() => {
            folder = makeFolder();
            editor = new Editor(build, folder);
        });
        after(() => {
            editor.process.kill();
            folder.remove();
        });

        it("starts, and finds nothing wrong with a valid mod", async () => {
            assert.equal((await editor.start({ bases: ["../game"] })).serverInfo?.name, "extkit");
            assert.deepEqual(await editor.open(unit, unitText), []);
            assert.deepEqual(await editor.open(fragment, fragmentText), []);
        });

        it("judges a fragment's unsaved text through its includer, and offers the fix", async () => {
            const [finding, ...others] = await editor.replace(fragment, '"pace"', '"pase"');
            assert.ok(finding);
            assert.deepEqual(
                [finding.code, finding.range, others],
                ["unknown-macro", editor.range(fragment, '"pase"'), []],
            );
            assert.deepEqual(finding.relatedInformation?.at(-1)?.location, {
                uri: editor.uri(unit),
                range: editor.range(unit, '"legs.inc"'),
            });
            const params = { ...document(fragment), range: finding.range, context: { diagnostics: [finding] } };
            const [fix] = (await editor.connection.sendRequest(lsp.CodeActionRequest.type, params)) as lsp.CodeAction[];
            assert.deepEqual(fix?.edit?.changes, {
                [editor.uri(fragment)]: [{ range: finding.range, newText: '"pace"' }],
            });
            assert.deepEqual(await editor.replace(fragment, '"pase"', '"pace"'), []);
        });

        it("counts characters in UTF-16", async () => {
            const name = "mod/resource/set/names.set";
            await editor.open(name, '{names "Жук 🐞" 1}');
            const [finding] = await editor.replace(name, "1", '("nothing")');
            assert.deepEqual(finding?.range, editor.range(name, '"nothing"'));
        });

        it("goes to a macro in an archive of the base", async () => {
            const [place] = (await editor.connection.sendRequest(
                lsp.DefinitionRequest.type,
                editor.after(unit, '("pa'),
            )) as lsp.Location[];
            assert.ok(place);
            copy = localPath(build, place.uri);
            assert.equal(readFileSync(copy, "utf8"), gaitsText);
            assert.deepEqual(place.range, lsp.Range.create(1, 8, 1, 14));
        });

        it("finds the calls of a macro", async () => {
            const params = { ...editor.after(unit, '("pa'), context: { includeDeclaration: false } };
            assert.deepEqual(
                await editor.connection.sendRequest(lsp.ReferencesRequest.type, params),
                [unit, fragment].map((name) => ({ uri: editor.uri(name), range: editor.range(name, '"pace"') })),
            );
        });

        it("explains a speed row and a macro call", async () => {
            const hover = async (piece: string) =>
                JSON.stringify(await editor.connection.sendRequest(lsp.HoverRequest.type, editor.after(unit, piece)));
            assert.match(await hover("{Fa"), /5 m\/s.*Playback rate \*\*1\.5\*\*/);
            assert.match(await hover('("pa'), /\{Slow 7\.2 1\.8 400\}/);
            const params = { ...document(unit), range: lsp.Range.create(0, 0, 9, 0) };
            const hints = await editor.connection.sendRequest(lsp.InlayHintRequest.type, params);
            assert.deepEqual(
                hints?.map((hint) => hint.label),
                ["speed:", "animation:", "turn:", "speed:", "animation:", "turn:"],
            );
        });

        it("completes modes, macros and paths", async () => {
            const labels = async (piece: string) => {
                const items = await editor.connection.sendRequest(
                    lsp.CompletionRequest.type,
                    editor.after(unit, piece),
                );
                return (items as lsp.CompletionItem[]).map((item) => item.label);
            };
            assert.ok((await labels("{Fa")).includes("Sneak"));
            assert.deepEqual(await labels('("pa'), ["pace"]);
            assert.deepEqual(await labels("/properties/"), ["gaits.inc"]);
        });

        it("gives the outline, folds, formatting and the expanded file", async () => {
            const symbols = await editor.connection.sendRequest(lsp.DocumentSymbolRequest.type, document(unit));
            assert.deepEqual(
                symbols?.map((symbol) => symbol.name),
                ["/properties/gaits.inc", "actor"],
            );
            const folds = await editor.connection.sendRequest(lsp.FoldingRangeRequest.type, document(unit));
            assert.deepEqual(folds?.[0], { startLine: 1, endLine: 6 });
            const options = { tabSize: 4, insertSpaces: false };
            const edits = await editor.connection.sendRequest(lsp.DocumentFormattingRequest.type, {
                ...document(unit),
                options,
            });
            assert.match(edits?.[0]?.newText ?? "", /^\t\{Chassis "foot"\r\n\t\t\{Run\r\n/);
            const expansion = await editor.connection.sendRequest<Expansion>(expandMethod, document(fragment));
            assert.equal(expansion.text, "{Walk 3.6 1.8 400}\n");
        });

        it("takes rule levels from extkit.ext as soon as that appears", async () => {
            const name = "mod/resource/set/stray.set";
            const [finding] = await editor.open(name, "{a 1})");
            assert.equal(finding?.severity, lsp.DiagnosticSeverity.Warning);
            const refreshed = editor.nextDiagnostics(name);
            folder.write("mod/extkit.ext", `{Project {Rule "${String(finding.code)}" error}}`);
            const changes: lsp.FileEvent[] = [{ uri: editor.uri("mod/extkit.ext"), type: lsp.FileChangeType.Created }];
            await editor.connection.sendNotification(lsp.DidChangeWatchedFilesNotification.type, { changes });
            assert.equal((await refreshed)[0]?.severity, lsp.DiagnosticSeverity.Error);
        });

        it("outlives malformed messages", async () => {
            editor.process.stdin.write("Content-Length: x\r\n\r\n{}Content-Length: 3\r\n\r\n{\x1a]");
            await assert.rejects(editor.connection.sendRequest("textDocument/hover", {}), {
                code: lsp.ErrorCodes.InvalidParams,
            });
            assert.deepEqual(await editor.replace(unit, "18", "19"), []);
        });

        it("ends cleanly, and leaves no copy behind", async () => {
            assert.equal(await editor.stop(), 0);
            assert.deepEqual([copy !== "", existsSync(copy)], [true, false]);
        });
    });
}
