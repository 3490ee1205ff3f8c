import assert from "node:assert/strict";
import { join } from "node:path";
import { it } from "node:test";

import { findProgram } from "../src/program";
import { Folder } from "./folder";

it("the user's program comes first, then the packed one, then the PATH", () => {
    const folder = new Folder({ "bin/extkit": "" });
    const bin = join(folder.path, "bin");
    assert.deepEqual(findProgram("/opt/extkit", folder.path, "linux"), { command: "/opt/extkit" });
    assert.deepEqual(findProgram("", folder.path, "linux"), {
        command: join(bin, "extkit"),
        env: { LD_LIBRARY_PATH: bin },
    });
    assert.deepEqual(findProgram("", folder.path, "win32"), { command: "extkit.exe" });
    folder.remove();
});
