import js from "@eslint/js";
import ts from "typescript-eslint";

export default ts.config({ ignores: ["out", "*.mjs"] }, js.configs.recommended, ts.configs.strictTypeChecked, {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
        // The test runner awaits these itself.
        "@typescript-eslint/no-floating-promises": [
            "error",
            { allowForKnownSafeCalls: [{ from: "package", package: "node:test", name: ["describe", "it"] }] },
        ],
    },
});
