import * as vscode from "vscode";

const names = ["bases", "standalone", "game", "flags", "exclude", "rules"];

function valuesOf(configuration: vscode.WorkspaceConfiguration, chosen: string[]): object {
    return Object.fromEntries(chosen.map((name) => [name, configuration.get(name)]));
}

/** The settings of the window, and for each folder those that it sets itself. */
export function serverSettings(): object {
    const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => {
        const configuration = vscode.workspace.getConfiguration("extkit", uri);
        const own = names.filter((name) => configuration.inspect(name)?.workspaceFolderValue !== undefined);
        return { uri: uri.toString(), settings: valuesOf(configuration, own) };
    });
    return { ...valuesOf(vscode.workspace.getConfiguration("extkit", null), names), folders };
}
