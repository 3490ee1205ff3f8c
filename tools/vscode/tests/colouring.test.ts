import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { before, describe, it } from "node:test";
import * as oniguruma from "vscode-oniguruma";
import * as textmate from "vscode-textmate";

let grammar: textmate.IGrammar;

/** Each piece of the text that has a colour of its own, with its innermost scope. */
function colours(text: string): { pieces: string[]; depth: number } {
    const pieces: string[] = [];
    let state = textmate.INITIAL;
    for (const line of text.split("\n")) {
        const result = grammar.tokenizeLine(line, state);
        state = result.ruleStack;
        for (const { startIndex, endIndex, scopes } of result.tokens) {
            const scope = scopes.at(-1)?.replace(/\.gem-ext$/, "") ?? "";
            const piece = line.slice(startIndex, endIndex);
            if (!/^(source|meta|punctuation)/.test(scope) && piece !== "") pieces.push(`${piece} ${scope}`);
        }
    }
    return { pieces, depth: state.depth };
}

function assertColours(text: string, expected: string[]): void {
    assert.deepEqual(colours(text), { pieces: expected, depth: 1 });
}

describe("colouring", () => {
    before(async () => {
        await oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
        const path = "syntaxes/gem-ext.tmLanguage.json";
        const registry = new textmate.Registry({
            onigLib: Promise.resolve(oniguruma),
            loadGrammar: () => Promise.resolve(textmate.parseRawGrammar(readFileSync(path, "utf8"), path)),
        });
        grammar = (await registry.loadGrammar("source.gem-ext")) ?? assert.fail("the grammar does not load");
    });

    it("distinguishes keys, numbers and comments, in either kind of bracket", () => {
        const expected = ["Walk entity.name.tag", "5.25 constant.numeric", "0xff constant.numeric"];
        assertColours("{Walk 5.25 0xff mg42} ;x {", [...expected, "x { comment.line.semicolon"]);
        assertColours("<Walk 5.25 0xff>", expected);
    });

    it("keeps a semicolon and an escaped quote within a string", () => {
        const quote = '" string.quoted.double';
        assertColours(String.raw`"a;\"b"`, [
            quote,
            "a; string.quoted.double",
            String.raw`\" constant.character.escape`,
            "b string.quoted.double",
            quote,
        ]);
    });

    it("ends a broken string with its line", () => {
        assert.equal(colours('{a "b\n{c}').pieces.at(-1), "c entity.name.tag");
    });

    it("marks a define, its placeholders and arithmetic", () => {
        assertColours('(Define "gait"\n{Walk (* %s -2)})', [
            "Define keyword.control.define",
            '"gait" entity.name.function',
            "Walk entity.name.tag",
            "* keyword.operator.arithmetic",
            "%s variable.parameter.placeholder",
            "-2 constant.numeric",
        ]);
    });

    it("takes an argument's value as raw text up to the first bracket", () => {
        assertColours('("gait" s(a:"b; %x) args 1)', [
            '"gait" entity.name.function',
            "s variable.parameter",
            'a:"b;  string.unquoted.argument',
            "%x variable.parameter.placeholder",
            "args keyword.other.args",
            "1 constant.numeric",
        ]);
    });

    it("marks includes and mod lists", () => {
        const keywords = colours('(mod not "mp" (include "a.inc"))').pieces.filter((each) => each.includes("keyword"));
        assert.deepEqual(keywords, [
            "mod keyword.control.conditional",
            "not keyword.control.conditional",
            "include keyword.control.import",
        ]);
    });

    it("greys out a disabled block to its own end, and no other tagged block", () => {
        const { pieces } = colours('{## a {b "}"} ; }\n} {#+ c}');
        assert.ok(pieces.slice(0, -2).every((each) => each.endsWith("comment.block.disabled")));
        assert.deepEqual(pieces.slice(-3), [
            "} comment.block.disabled",
            "#+ storage.modifier.tag",
            "c entity.name.tag",
        ]);
    });

    it("marks what the game refuses", () => {
        assertColours("1,5", ["1 constant.numeric", ", invalid.illegal", "5 constant.numeric"]);
    });

    it("finds nothing wrong or left open in the samples", () => {
        const folder = "../../samples";
        const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
            name.endsWith(".ext"),
        );
        assert.notEqual(names.length, 0);
        for (const name of names) {
            const { pieces, depth } = colours(readFileSync(join(folder, name), "utf8"));
            assert.deepEqual([depth, pieces.filter((each) => each.endsWith("invalid.illegal"))], [1, []], name);
        }
    });
});
