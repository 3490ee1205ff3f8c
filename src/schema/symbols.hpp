#pragma once

// The declarations and uses of names that the walk finds in one root. They outlive its document.

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/position_table.hpp"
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
    /// For a kind whose scope is a root: another symbol of this root declares the same name.
    bool has_own_declaration = false;

    [[nodiscard]] const NameKind& kind() const { return *binding->kind; }
    [[nodiscard]] bool declares() const { return binding->declares; }
    /// Whether it is of that kind of name and, unless `label` is empty, was yielded `As` that.
    [[nodiscard]] bool is(std::string_view kind_name, std::string_view label = {}) const {
        // Rules ask this of every symbol, and the lengths alone rule out most.
        return kind().name.size() == kind_name.size() && (label.empty() || binding->label == label) &&
               kind().name == kind_name;
    }
};

class RootSymbols {
public:
    const File* file = nullptr;
    const FileKind* kind = nullptr;    ///< Null if no schema describes the file.
    std::vector<const File*> reached;  ///< What it includes, under any flag. Sorted by address.
    bool is_fragment = false;
    bool is_incomplete = false;  ///< Some text could not be read, so it may declare more.
    /// It has only the declarations of the kinds whose scope is the game, and not their parents.
    bool has_only_declarations = false;

    /// In document order, and then those that only a flag brings. A place that is read again yields no more.
    [[nodiscard]] std::span<const Symbol> all() const { return symbols_; }

    /// As written, in UTF-8.
    [[nodiscard]] std::string_view name(const Symbol& symbol) const { return text(symbol.name); }
    /// What it is looked up by: in lower case unless case matters, and after its qualifier and a `/` if it has one.
    [[nodiscard]] std::string_view key(const Symbol& symbol) const { return text(symbol.key); }
    /// Each `Symbol::key` is less than this.
    [[nodiscard]] std::size_t key_count() const { return text_starts_.size(); }
    /// False if it surely has no declaration of that kind.
    [[nodiscard]] bool may_declare(const NameKind& sought) const { return (declared_kinds_ & bit_of(sought)) != 0; }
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

    [[nodiscard]] static std::uint64_t bit_of(const NameKind& named) { return std::uint64_t{1} << named.id % 64U; }
    [[nodiscard]] std::string_view text(std::uint32_t position) const {
        return {letters_.data() + text_starts_[position], text_starts_[position + 1] - text_starts_[position]};
    }

    std::vector<Symbol> symbols_;
    std::vector<char> letters_;             ///< Of all names and keys.
    std::vector<std::size_t> text_starts_;  ///< Where each starts, and the last one ends.
    std::uint64_t declared_kinds_ = 0;
    std::vector<std::shared_ptr<const SourceFile>> sources_;  ///< The first is the root's.
};

/// Adds symbols to a root, over all its readings.
class SymbolWriter {
public:
    SymbolWriter(RootSymbols& root, std::shared_ptr<const SourceFile> source);

    [[nodiscard]] const RootSymbols& root() const { return root_; }
    void start_round(std::uint32_t round);
    [[nodiscard]] bool wants(const Binding& binding) const {
        return !root_.has_only_declarations || (binding.declares && binding.kind->scope == NameKind::Scope::game) ||
               (binding.is_parent && root_.kind->has_names_within_parents);
    }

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

    /// For a symbol of another reading, with the same schema.
    std::uint32_t add_copy(const RootSymbols& other, const Symbol& symbol, std::uint32_t parent, Trace trace);

    /// Notes that this round meets the symbols at these positions too.
    void meet_again(std::span<const std::uint32_t> positions);

    void finish();

private:
    /// A symbol of the root's own text that lies after all earlier ones. Nearly all do, and so are known to be new.
    struct InOrder {
        std::uint32_t offset = 0;
        std::uint32_t position = 0;
    };

    /// The position that a symbol like this has, or is to have.
    std::uint32_t position_for(const Symbol& symbol);
    std::uint32_t source_of(const std::shared_ptr<const SourceFile>& source);
    std::uint32_t intern(std::string_view text);
    void find_own_declarations();
    /// The symbol, and whether it is new.
    std::pair<std::uint32_t, bool> find_or_add(const Named& named, std::uint32_t file, std::uint32_t offset,
                                               std::uint32_t length);

    RootSymbols& root_;
    std::uint32_t round_bit_ = 1;
    std::string scratch_;
    PositionTable texts_;
    PositionTable sources_;
    PositionTable symbols_;
    std::vector<InOrder> in_order_;  ///< These are not in `symbols_`.
    std::uint32_t last_source_ = 0;
};

}  // namespace extkit
