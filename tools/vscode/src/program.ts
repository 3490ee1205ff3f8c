import { existsSync } from "node:fs";
import { join } from "node:path";

export interface Program {
    command: string;
    /** What to add to the environment. */
    env?: NodeJS.ProcessEnv;
}

/** The program that the user has named, else the one packed into the extension, else the one on the PATH. */
export function findProgram(chosen: string, extensionFolder: string, platform: NodeJS.Platform): Program {
    if (chosen !== "") return { command: chosen };
    const folder = join(extensionFolder, "bin");
    const name = platform === "win32" ? "extkit.exe" : "extkit";
    if (!existsSync(join(folder, name))) return { command: name };
    // On Linux its libraries are packed beside it.
    return { command: join(folder, name), env: { LD_LIBRARY_PATH: folder } };
}
