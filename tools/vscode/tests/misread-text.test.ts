import assert from "node:assert/strict";
import { it } from "node:test";

import { repairedLines } from "../src/misread-text";

it("puts right the misread words of an edited text, and keeps the new ones", () => {
    assert.deepEqual(repairedLines("; æóê ёж\n; æóê", "; æóê", "; жук"), ["; жук ёж", "; жук"]);
});

it("tells words that the wrong encoding has made alike by their lines", () => {
    assert.deepEqual(repairedLines("\uFFFD\r\n1\r\n\uFFFD", "\uFFFD\r\n\uFFFD", "я\r\nи"), ["я", "1", "и"]);
    assert.equal(repairedLines("\uFFFD \uFFFD 1", "\uFFFD \uFFFD", "я и"), undefined);
});

it("leaves a text alone that is right already", () => {
    assert.deepEqual(repairedLines("я и 1", "\uFFFD \uFFFD", "я и"), ["я и 1"]);
});

it("gives up on a misread word that has been typed into", () => {
    assert.equal(repairedLines("; æóêы", "; æóê", "; жук"), undefined);
    assert.equal(repairedLines("; \uFFFD\uFFFD", "; \uFFFD\uFFFD\uFFFD", "; жук"), undefined);
});
