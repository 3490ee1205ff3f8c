import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { it } from "node:test";

import { builds } from "./editor";
import { Folder } from "./folder";

const report = `
vim.cmd("edit resource/set/a.set")
vim.api.nvim_buf_set_lines(0, 1, 1, false, { '{name "Жук" ("nothing")}' })
vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end)
for _, each in ipairs(vim.diagnostic.get(0)) do io.stdout:write(each.code, " ", each.lnum, " ", each.col) end
vim.cmd("quitall!")
`;

it("Neovim shows findings with the set-up in the manual", (test) => {
    const setUp = /```lua\n(.*?)```/s.exec(readFileSync("../../docs/editor.md", "utf8"))?.[1];
    const folder = new Folder({ "init.lua": setUp ?? "", "report.lua": report, "resource/set/a.set": "{a 1}\n" });
    test.after(() => {
        folder.remove();
    });
    symlinkSync(builds()[0]?.command[0] ?? "", join(folder.path, "extkit"));
    const shown = execFileSync(
        "nvim",
        ["--headless", "-n", "-i", "NONE", "-u", "init.lua", "-c", "luafile report.lua"],
        {
            cwd: folder.path,
            env: { ...process.env, PATH: [folder.path, process.env.PATH].join(delimiter), XDG_CACHE_HOME: folder.path },
            encoding: "utf8",
            timeout: 90_000,
        },
    );
    // Neovim counts columns in bytes.
    assert.equal(shown, "unknown-macro 1 16");
});
