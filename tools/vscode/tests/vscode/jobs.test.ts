import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";

import { Folder } from "../folder";
import { eventually, Window } from "./window";

const game = "steam/steamapps/common/Men of War Assault Squad 2";
const set = "mod/resource/set";
const unit = "mod/resource/entity/dog/dog.def";
const legs = "mod/resource/entity/dog/legs.inc";
const mission = "mod/resource/map/single/yard/0.mi";
const cards = `${set}/multiplayer/units/pets.set`;
const problems = "#status\\.problems";
const encoding = "#status\\.editor\\.encoding";
const status = "#extkit\\.extkit\\.status";

const windows1251 = new TextDecoder("windows-1251").decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
const in1251 = (text: string) => Buffer.from(Array.from(text, (character) => windows1251.indexOf(character)));
const inUtf8 = (text: string) => Buffer.from(text);

/** VS Code's guess needs many letters, and sees only the start of a file. */
const rows = "{row 1 2 3}\r\n".repeat(6000);
const encodedFiles = [
    { name: "short.set", text: "{a 1} ; я\r\n", encode: in1251, label: "Windows 1251" },
    { name: "long.set", text: `${rows}; Башня поворачивается\r\n`, encode: in1251, label: "Windows 1251" },
    { name: "mixed.set", text: `; Ні\r\n${rows}; Ні, башня\r\n`, encode: in1251, label: "Windows 1251" },
    { name: "modern.set", text: `${rows}; Башня\r\n`, encode: inUtf8, label: "UTF-8" },
    { name: "plain.set", text: "{a 1}\r\n", encode: inUtf8, label: "UTF-8" },
];

const unitText = `(include "/properties/gaits.inc")
{actor
\t{Chassis "foot"
\t\t{Run
\t\t\t(include "legs.inc")
\t\t\t("pace" name(Slow) s(7.2))
\t\t\t{Fast 18 12 500} {Normal 9 9 400}
\t\t}
\t\t{Strafe
\t\t\t{Left 5 0 0 18 1.1 "a" "b"}
\t\t}
\t}
}
`;
const missionText = (name: string) => `{mission {Entity "${name}" 0x8001}}\n`;
const cardsText = (name: string) => `${rows}{"жук"} {"${name}" {button "pets"}} ; Собака\r\n`;

describe("the extension in VS Code", { timeout: 480_000 }, () => {
    let folder: Folder;
    let window: Window;
    const path = (name: string) => join(folder.path, name);
    const holds = (name: string, bytes: Buffer) =>
        eventually(() => {
            assert.equal(readFileSync(path(name), "latin1").slice(-200), bytes.toString("latin1").slice(-200));
            assert.ok(readFileSync(path(name)).equals(bytes));
        });

    /** As an update of the game does. */
    function packGame(turn: number): void {
        folder.write("loose/properties/gaits.inc", in1251(`; Шаг\n(define "pace" {%name %s 1.8 ${String(turn)}})\n`));
        execFileSync("cmake", ["-E", "tar", "cf", path("new.zip"), "--format=zip", "properties"], {
            cwd: path("loose"),
        });
        renameSync(path("new.zip"), path(`${game}/resource/gamelogic.pak`));
    }

    before(async () => {
        folder = new Folder({
            [`${game}/resource/readme.txt`]: "",
            [unit]: unitText,
            [legs]: '("pace" name(Walk) s(3.6))\n',
            [mission]: missionText("dog"),
            [`${set}/broken.set`]: "{a 1\n",
            [`${set}/typed.set`]: '{a 1}\n(include "/properties/gaits.inc")\n("pace")\n',
            "mod/resource/interface/text/desc/entity.lng": '{tags {"dog" "Овчарка"}}\n',
        });
        for (const { name, text, encode } of encodedFiles) folder.write(`${set}/${name}`, encode(text));
        folder.write(cards, in1251(cardsText("dog")));
        packGame(400);
        window = await Window.start({ LC_ALL: "C.UTF-8", EXTKIT_STEAM: path("steam") });
        await window.load("folder", path("mod"));
    });
    after(async () => {
        await window.stop();
        folder.remove();
    });

    it("shows the mod's findings before any file is open", async () => {
        await (await window.sees(problems, /^\s*1\s/)).click();
        await window.sees(".markers-panel", "unclosed-block");
    });

    it("offers the game in Steam, and writes extkit.ext", async () => {
        await (await window.sees(status, "no game")).click();
        await (await window.sees(".notification-list-item .monaco-button", "from Steam")).click();
        await window.sees(status, "Assault Squad 2");
        assert.match(readFileSync(path("mod/extkit.ext"), "utf8"), /\{Base auto\}/);
    });

    for (const { name, text, encode, label } of encodedFiles) {
        it(`saves ${name} as ${label}, with every byte kept`, async () => {
            await window.open(path(`${set}/${name}`));
            await window.sees(encoding, label);
            await window.press("Control+End");
            await window.shows(text.trimEnd().split("\n").at(-1) ?? "");
            await window.page.keyboard.insertText("; Новый ёж");
            await window.press("Control+s");
            await holds(`${set}/${name}`, encode(`${text}; Новый ёж`));
        });
    }

    it("indents inside a block, and completes a macro with its arguments", async () => {
        await window.open(path(`${set}/typed.set`), 1, 5);
        // Coloured brackets show that the language's rules have been loaded.
        await window.sees(".editor-instance .bracket-highlighting-0", "{");
        await window.press("Enter");
        await window.page.keyboard.insertText("{b}");
        await window.open(path(`${set}/typed.set`), 5, 5);
        await window.asksUntil(() => window.press("Control+Space"), ".suggest-widget .monaco-list-row", "pace");
        await window.press("Enter");
        await window.shows("name()");
        await window.page.keyboard.insertText("1");
        await window.press("Tab");
        await window.page.keyboard.insertText("2");
        await window.press("Control+s");
        await holds(
            `${set}/typed.set`,
            inUtf8('{a 1\n\t{b}\n}\n(include "/properties/gaits.inc")\n("pace" name(1) s(2))\n'),
        );
    });

    it("says why it does not format a broken file", async () => {
        await window.open(path(`${set}/broken.set`));
        await window.asksUntil(
            () => window.run("Format Document"),
            ".notification-list-item",
            "was not formatted: line 1",
        );
    });

    it("names every column of a strafe row", async () => {
        await window.open(path(unit));
        await window.sees(".editor-instance .view-lines", /lower:\s*"b"/);
    });

    it("keeps the expanded view up to date, with its source closed", async () => {
        await window.run("extkit: Show Expanded File");
        await window.shows("{Walk 3.6 1.8 400}");
        await window.open(path(unit));
        await window.run("View: Close All Editors in Group");
        folder.write(legs, '("pace" name(Walk) s(4.5))\n');
        await window.shows("{Walk 4.5 1.8 400}");
    });

    it("follows an archive of the game that is replaced", async () => {
        packGame(360);
        await window.shows("{Walk 4.5 1.8 360}");
        assert.equal(await window.page.locator(".notification-list-item", { hasText: "damaged" }).count(), 0);
    });

    it("opens an archive's file read-only, and again after a reload", async () => {
        await window.open(path(unit), 6, 7);
        await window.press("F12");
        await window.shows("; Шаг");
        await window.sees(".breadcrumbs-control", "gamelogic.pak");
        await window.asksUntil(() => window.press("x"), ".monaco-editor-overlaymessage", "lies in an archive");
        const loaded = window.page.waitForEvent("load");
        await window.run("Developer: Reload Window");
        await loaded;
        await window.shows("; Шаг");
    });

    it("finds a name, shows its text and lists its uses", async () => {
        await window.pick("#pace", "pace");
        await window.shows("; Шаг");
        await window.open(path(mission), 1, 20);
        await window.asksUntil(() => window.press("Control+k", "Control+i"), ".monaco-hover", "Овчарка");
        await window.asksUntil(() => window.press("Shift+F12"), ".peekview-widget", "pets.set");
        await window.press("Escape");
    });

    it("renames an entity, in a closed Windows-1251 file too", async () => {
        await window.open(path(mission), 1, 20);
        await window.press("F2");
        await window.page.locator(".rename-box input").fill("wolf");
        await window.press("Enter");
        await holds(mission, inUtf8(missionText("wolf")));
        await holds(cards, in1251(cardsText("wolf")));
        await holds("mod/resource/entity/dog/wolf.def", inUtf8(unitText));
        assert.ok(!existsSync(path(unit)));
    });

    it("takes a mod's own settings in a workspace of several folders", async () => {
        folder.write("first/readme.txt", "");
        folder.write("second/mod.info", '{Mod {Name "Second"}}\n');
        folder.write("second/resource/set/a.set", '(include "/properties/gaits.inc") ("pase")\n');
        const settings = { "extkit.bases": [`\${workspaceFolder}/../${game}`] };
        folder.write("second/.vscode/settings.json", JSON.stringify(settings));
        folder.write("both.code-workspace", JSON.stringify({ folders: [{ path: "first" }, { path: "second" }] }));
        await window.load("workspace", path("both.code-workspace"));
        await (await window.sees(problems, /^\s*1\s/)).click();
        await window.sees(".markers-panel", "did you mean `pace`");
    });
});
