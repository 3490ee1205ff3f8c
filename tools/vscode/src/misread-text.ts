const foreignWord = /\P{ASCII}+/gu;

export function isAscii(text: string): boolean {
    return text.search(foreignWord) === -1;
}

const linesOf = (text: string) => text.split(/\r\n|\r|\n/);
const wordsOf = (lines: string[]) => lines.join("\n").match(foreignWord) ?? [];

/** What each misread word stands for; nothing for one that stands for several, as a run of U+FFFD may. */
function meanings(wrong: string[], right: string[]): Map<string, string | undefined> {
    const meant = wordsOf(right);
    const words = new Map<string, string | undefined>();
    for (const [index, word] of wordsOf(wrong).entries())
        words.set(word, words.has(word) && words.get(word) !== meant[index] ? undefined : meant[index]);
    return words;
}

/**
 * The lines of an edited text, with what came from reading its file in the wrong encoding put right. `misread` and
 * `meant` are the file in that encoding and in its own. Gives nothing if an edited line has a word that cannot be told.
 */
export function repairedLines(edited: string, misread: string, meant: string): string[] | undefined {
    const [now, wrong, right] = [linesOf(edited), linesOf(misread), linesOf(meant)];
    const most = Math.min(now.length, wrong.length);
    let head = 0;
    while (head < most && now[head] === wrong[head]) ++head;
    let tail = 0;
    while (head + tail < most && now.at(-1 - tail) === wrong.at(-1 - tail)) ++tail;
    const middle = (lines: string[]) => lines.slice(head, lines.length - tail);

    // Between the first edit and the last it goes by words, which may have been copied from anywhere.
    const words = new Map([...meanings(wrong, right), ...meanings(middle(wrong), middle(right))]);
    const rightWords = new Set(wordsOf(right));
    const isChangedMisreading = (word: string) =>
        !rightWords.has(word) && [...words.keys()].some((known) => word.includes(known) || known.includes(word));
    const cannotBeTold = (word: string) =>
        words.has(word) ? words.get(word) === undefined : isChangedMisreading(word);
    if (wordsOf(middle(now)).some(cannotBeTold)) return undefined;
    const repaired = middle(now).map((line) => line.replace(foreignWord, (word) => words.get(word) ?? word));
    return [...right.slice(0, head), ...repaired, ...right.slice(right.length - tail)];
}
