#pragma once

// The rules that data cannot state, one topic a file. topics.cpp lists them.

#include <span>
#include <string_view>

#include "check/context.hpp"
#include "check/mod_context.hpp"
#include "schema/walk.hpp"

namespace extkit {

/// The walk at a block whose shape has a `{Check}`.
struct BlockContext {
    CheckContext& root;
    Walk& walk;
    const BlockCheck& check;
    Node block;

    /// The `Declares` or `Refers` of that kind within the `Check`. Null if there is none, as in a user's schema.
    [[nodiscard]] const Binding* binding(std::string_view kind, std::string_view label = {}) const;
};

/// A file of a kind that has a `{Reader}`, because it is not in the extender format.
struct ForeignFile {
    CheckRun& run;
    const File& file;
    const FileKind& kind;
    bool reports = true;  ///< False if only its names are wanted.

    /// What a reader leaves. Without `keep_text`, every place stands for the whole file.
    std::vector<Diagnostic> diagnostics;
    RootSymbols& symbols;
    std::optional<SymbolWriter> writer;

    /// Starts to collect symbols. `text` is what their ranges and those of diagnostics point into, if it is any text.
    std::shared_ptr<const SourceFile> start(std::string text = {});
    /// The `Declares` or `Refers` of that kind at the top of its `{File}`, or null.
    [[nodiscard]] const Binding* binding(std::string_view name_kind, std::string_view label = {}) const;
};

struct BlockRule {
    std::string_view name;
    /// It also runs on roots that are read only for their names, and on several threads at once.
    void (*check)(BlockContext&);
};

struct FileReader {
    std::string_view name;
    /// The bytes are untrusted. It runs on several threads at once.
    void (*read)(ForeignFile&);
};

struct Topic {
    /// The rules that it may raise. `check_root` and `check_mod` do not run if all of them are off.
    std::span<const Rule> rules[3];
    /// Runs on every root, so it must cost next to nothing on a document that lacks its blocks.
    void (*check_root)(CheckContext&) = nullptr;
    void (*check_mod)(ModContext&) = nullptr;
    std::span<const BlockRule> block_rules;
    std::span<const FileReader> readers;
};

/// Walks a root, and unless only its names are wanted runs every topic and the caller's own rules on it.
void check_topics(CheckContext& context);
void check_topics(ModContext& mod);
/// False if no topic has the reader that the file's kind names.
bool read_foreign_file(ForeignFile& file);

void check_placeholders(CheckContext& context);
void check_locomotion(CheckContext& context);
void check_machines(CheckContext& context);
void check_names(ModContext& mod);
void check_duplicates(ModContext& mod);

}  // namespace extkit
