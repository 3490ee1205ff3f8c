const foreignWord = /\P{ASCII}+/gu;

export function isAscii(text: string): boolean {
    return text.search(foreignWord) === -1;
}

/**
 * Puts right the words of an edited text that came from reading its file in the wrong encoding. `misread` and `meant`
 * are the file in that encoding and in its own. Gives nothing if the reading has made different words alike.
 */
export function repairedText(edited: string, misread: string, meant: string): string | undefined {
    const wrong = misread.match(foreignWord) ?? [];
    const right = meant.match(foreignWord) ?? [];
    const words = new Map(wrong.map((word, index) => [word, right[index]]));
    if (wrong.length !== right.length || wrong.some((word, index) => words.get(word) !== right[index]))
        return undefined;
    return edited.replace(foreignWord, (word) => words.get(word) ?? word);
}
