/** VS Code makes links of a message's Markdown, and a mod must not be able to put one there. */
export function withoutLinks(text: string): string {
    return text.replaceAll("](", "] (");
}

export function messageOf(error: unknown): string {
    return withoutLinks(error instanceof Error ? error.message : String(error));
}
