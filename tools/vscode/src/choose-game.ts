import { posix } from "node:path";
import * as vscode from "vscode";

import { messageOf, withoutLinks } from "./messages";
import { gamesMethod, type InstalledGame, setGameMethod } from "./protocol";
import type { Server } from "./server";

const browse = "Choose Folder…";

async function pickFolder(): Promise<string | undefined> {
    const options = { title: "The game's folder", canSelectFiles: false, canSelectFolders: true };
    return (await vscode.window.showOpenDialog(options))?.[0]?.toString();
}

/** Offers the games in Steam and a folder picker, and has the server write the choice into the mod's `extkit.ext`. */
export async function chooseGame(server: Server, uri: string): Promise<void> {
    const games = await server.request<InstalledGame[]>(gamesMethod, { uri });
    const labelOf = (game: InstalledGame) => `Use ${game.title} from Steam`;
    const name = withoutLinks(posix.basename(vscode.Uri.parse(uri).path));
    let choice: string | undefined = await vscode.window.showInformationMessage(
        `Where is the game that ${name} is for? extkit needs it to check names and includes, and notes it in extkit.ext.`,
        ...games.map(labelOf),
        browse,
    );
    while (choice !== undefined) {
        const game = games.find((each) => labelOf(each) === choice)?.id ?? (await pickFolder());
        if (game === undefined) return;
        try {
            await server.request(setGameMethod, { uri, game });
            return;
        } catch (error) {
            choice = await vscode.window.showErrorMessage(`extkit: ${messageOf(error)}`, browse);
        }
    }
}
