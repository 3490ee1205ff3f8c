#pragma once

// The declarations and uses of names that the walk finds in one root. They outlive its document.

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "expand/tracer.hpp"
#include "files/layers.hpp"
#include "schema/shape.hpp"

namespace extkit {

struct Symbol {
    static constexpr std::uint32_t none = static_cast<std::uint32_t>(-1);

    const Binding* binding = nullptr;
    Trace trace;
    std::uint32_t name = 0;  ///< These three are for `RootSymbols` to look up.
    std::uint32_t key = 0;
    std::uint32_t parent = none;
    std::uint32_t file = 0;
    std::uint32_t offset = 0;
    std::uint32_t length = 0;
    std::uint32_t rounds = 0;  ///< A bit for each reading of the root that met it. See `Occurrence::round`.
    bool is_exact = false;     ///< The file holds just the name there, perhaps in quotes, and not a piece of it.
    bool is_in_string = false;

    [[nodiscard]] const NameKind& kind() const { return *binding->kind; }
    [[nodiscard]] bool declares() const { return binding->declares; }
    /// Whether it is of that kind of name and, unless `label` is empty, was yielded `As` that.
    [[nodiscard]] bool is(std::string_view kind_name, std::string_view label = {}) const {
        return kind().name == kind_name && (label.empty() || binding->label == label);
    }
};

class RootSymbols {
public:
    const File* file = nullptr;
    const FileKind* kind = nullptr;    ///< Null if no schema describes the file.
    std::vector<const File*> reached;  ///< What it includes, under any flag. Sorted by address.
    bool is_fragment = false;
    bool is_incomplete = false;  ///< Some text could not be read, so it may declare more.

    /// In document order, and then those that only a flag brings. A place that is read again yields no more.
    [[nodiscard]] std::span<const Symbol> all() const { return symbols_; }

    /// As written, in UTF-8.
    [[nodiscard]] std::string_view name(const Symbol& symbol) const { return texts_[symbol.name]; }
    /// What it is looked up by: in lower case unless case matters, and after its qualifier and a `/` if it has one.
    [[nodiscard]] std::string_view key(const Symbol& symbol) const { return texts_[symbol.key]; }
    /// The nearest `Parent` symbol in or around its block, or null.
    [[nodiscard]] const Symbol* parent(const Symbol& symbol) const {
        return symbol.parent != Symbol::none ? &symbols_[symbol.parent] : nullptr;
    }
    [[nodiscard]] FileRange place(const Symbol& symbol) const {
        return {sources_[symbol.file], symbol.offset, symbol.length};
    }
    /// Whether it is written in the root's own file.
    [[nodiscard]] static bool is_own_text(const Symbol& symbol) { return symbol.file == 0; }
    /// The start of the root's own file.
    [[nodiscard]] FileRange start() const;

private:
    friend class SymbolWriter;

    std::vector<Symbol> symbols_;
    std::vector<std::string> texts_;
    std::vector<std::shared_ptr<const SourceFile>> sources_;  ///< The first is the root's.
};

/// Adds symbols to a root, over all its readings.
class SymbolWriter {
public:
    SymbolWriter(RootSymbols& root, std::shared_ptr<const SourceFile> source);

    [[nodiscard]] const RootSymbols& root() const { return root_; }
    void start_round(std::uint32_t round);

    /// What a symbol is, apart from its place.
    struct Named {
        const Binding& binding;
        std::string_view name;
        std::string_view qualifier;
        std::uint32_t parent = Symbol::none;
        std::string_view key;  ///< If it is not the name itself, as for a number that can be spelt in several ways.
    };

    /// Each returns the symbol's position in `RootSymbols::all`.
    std::uint32_t add(const Named& named, Tracer& tracer, const detail::Tree& tree, FrameRange range,
                      bool is_in_string);
    /// For a file of another format. The range is one of the root's own file, and may be the whole of it.
    std::uint32_t add(const Named& named, std::uint32_t offset, std::uint32_t length);

    /// Notes that this round meets the symbols at these positions too.
    void meet_again(std::span<const std::uint32_t> positions);

    void finish();

private:
    std::uint32_t source_of(const ParsedFile& file);
    std::uint32_t intern(std::string_view text);
    /// The symbol, and whether it is new.
    std::pair<std::uint32_t, bool> find_or_add(const Named& named, std::uint32_t file, std::uint32_t offset,
                                               std::uint32_t length);

    RootSymbols& root_;
    std::uint32_t round_bit_ = 1;
    std::string scratch_;
    PositionTable texts_;
    PositionTable sources_;
    PositionTable symbols_;
    std::uint32_t last_source_ = 0;
};

}  // namespace extkit
