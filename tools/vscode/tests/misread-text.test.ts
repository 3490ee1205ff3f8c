import assert from "node:assert/strict";
import { it } from "node:test";

import { repairedText } from "../src/misread-text";

it("puts right the misread words of an edited text, and keeps the new ones", () => {
    assert.equal(repairedText("; æóê ёж\n; æóê", "; æóê", "; жук"), "; жук ёж\n; жук");
});

it("gives up where the wrong encoding has made two words alike", () => {
    assert.equal(repairedText("\uFFFD \uFFFD 1", "\uFFFD \uFFFD", "я и"), undefined);
});
