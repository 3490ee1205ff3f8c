#include "schema/symbols.hpp"

#include <algorithm>
#include <utility>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

bool spells(std::string_view written, std::string_view name) {
    if (written.size() >= 2 && written.front() == '"' && written.back() == '"')
        written = written.substr(1, written.size() - 2);
    if (written.data() == name.data() && written.size() == name.size()) return true;
    return written == name || (ascii_length(written) < written.size() && to_utf8(written) == name);
}

bool has_capitals(std::string_view text) {
    std::uint64_t capitals = 0;
    for_each_word(text, [&](std::uint64_t word) { capitals |= capitals_in(word); });
    return capitals != 0;
}

}  // namespace

FileRange RootSymbols::start() const {
    return sources_.empty() ? FileRange::start_of(file->display_name()) : FileRange{sources_.front()};
}

SymbolWriter::SymbolWriter(RootSymbols& root, std::shared_ptr<const SourceFile> source) : root_(root) {
    root_.sources_.push_back(std::move(source));
}

void SymbolWriter::start_round(std::uint32_t round) {
    round_bit_ = 1U << std::min(round, 31U);
}

void SymbolWriter::meet_again(std::span<const std::uint32_t> positions) {
    for (const std::uint32_t position : positions) root_.symbols_[position].rounds |= round_bit_;
}

std::uint32_t SymbolWriter::intern(std::string_view text) {
    std::vector<std::size_t>& starts = root_.text_starts_;
    if (starts.empty()) {
        constexpr std::size_t usual_count = 32;
        root_.symbols_.reserve(usual_count);
        root_.letters_.reserve(usual_count * 16);
        in_order_.reserve(usual_count);
        starts.reserve(usual_count);
        starts.push_back(0);
    }
    const auto [position, is_new] = texts_.find_or_add(hash_of(text), starts.size() - 1,
                                                       [&](std::uint32_t known) { return root_.text(known) == text; });
    if (is_new) {
        root_.letters_.insert(root_.letters_.end(), text.begin(), text.end());
        starts.push_back(root_.letters_.size());
    }
    return position;
}

std::uint32_t SymbolWriter::source_of(const std::shared_ptr<const SourceFile>& source) {
    std::vector<std::shared_ptr<const SourceFile>>& sources = root_.sources_;
    const auto is_it = [&](std::uint32_t known) { return sources[known] == source; };
    if (is_it(0)) return 0;
    if (is_it(last_source_)) return last_source_;
    const auto [position, is_new] =
        sources_.find_or_add(mix(0, std::hash<const void*>()(source.get())), sources.size(), is_it);
    if (is_new) sources.push_back(source);
    return last_source_ = position;
}

std::pair<std::uint32_t, bool> SymbolWriter::find_or_add(const Named& named, std::uint32_t file, std::uint32_t offset,
                                                         std::uint32_t length) {
    std::string_view text = named.key.empty() ? named.name : named.key;
    const bool is_qualified = named.binding.within != Binding::Within::nothing;
    const bool needs_lowering = !named.binding.kind->case_matters && has_capitals(text);
    if (is_qualified || needs_lowering || !named.qualifier.empty()) {
        scratch_.assign(named.qualifier).append(is_qualified ? "/" : "").append(text);
        if (!named.binding.kind->case_matters)
            std::ranges::transform(scratch_, scratch_.begin(), [](char c) { return lower(c); });
        text = scratch_;
    }
    const std::uint32_t key = intern(text);
    Symbol symbol{.binding = &named.binding,
                  .name = key,
                  .key = key,
                  .parent = named.parent,
                  .file = file,
                  .offset = offset,
                  .length = length};
    const std::uint32_t position = position_for(symbol);
    const bool is_new = position == root_.symbols_.size();
    if (is_new) {
        if (named.binding.declares) root_.declared_kinds_ |= RootSymbols::bit_of(*named.binding.kind);
        if (text.data() != named.name.data()) symbol.name = intern(named.name);
        root_.symbols_.push_back(std::move(symbol));
    }
    root_.symbols_[position].rounds |= round_bit_;
    return {position, is_new};
}

std::uint32_t SymbolWriter::position_for(const Symbol& symbol) {
    const auto next = static_cast<std::uint32_t>(root_.symbols_.size());
    const auto is_it = [&](std::uint32_t known) {
        const Symbol& other = root_.symbols_[known];
        return other.binding == symbol.binding && other.key == symbol.key && other.parent == symbol.parent &&
               other.file == symbol.file && other.offset == symbol.offset;
    };
    if (RootSymbols::is_own_text(symbol)) {
        if (in_order_.empty() || in_order_.back().offset < symbol.offset) {
            in_order_.push_back({symbol.offset, next});
            return next;
        }
        const InOrder& nearest = in_order_.back().offset == symbol.offset
                                     ? in_order_.back()
                                     : *std::ranges::lower_bound(in_order_, symbol.offset, {}, &InOrder::offset);
        if (nearest.offset == symbol.offset && is_it(nearest.position)) return nearest.position;
    }
    const std::uint64_t hash = mix(mix(symbol.binding->id, std::uint64_t{symbol.key} << 32U | symbol.parent),
                                   std::uint64_t{symbol.file} << 32U | symbol.offset);
    return symbols_.find_or_add(hash, next, is_it).first;
}

std::uint32_t SymbolWriter::add(const Named& named, Tracer& tracer, const detail::Tree& tree, FrameRange range,
                                bool is_in_string) {
    const detail::Provenance written = tree.place(range);
    const auto [position, is_new] =
        find_or_add(named, source_of(written.file->shared_source), written.offset, written.length);
    if (is_new) {
        Symbol& symbol = root_.symbols_[position];
        if (range.frame != 0) symbol.trace = tracer.trace(range, written);
        symbol.is_exact = spells(written.file->source.bytes().substr(written.offset, written.length), named.name);
        symbol.is_in_string = is_in_string;
    }
    return position;
}

std::uint32_t SymbolWriter::add(const Named& named, std::uint32_t offset, std::uint32_t length) {
    const std::uint32_t position = find_or_add(named, 0, offset, length).first;
    const std::string_view bytes = root_.sources_.front()->bytes();
    Symbol& symbol = root_.symbols_[position];
    symbol.is_exact = offset < bytes.size() && spells(bytes.substr(offset, length), named.name);
    symbol.is_in_string = true;
    return position;
}

std::uint32_t SymbolWriter::add_copy(const RootSymbols& other, const Symbol& symbol, std::uint32_t parent,
                                     Trace trace) {
    Symbol copy{.binding = symbol.binding,
                .trace = std::move(trace),
                .key = intern(other.key(symbol)),
                .parent = parent,
                .file = source_of(other.sources_[symbol.file]),
                .offset = symbol.offset,
                .length = symbol.length,
                .is_exact = symbol.is_exact,
                .is_in_string = symbol.is_in_string};
    const std::uint32_t position = position_for(copy);
    if (position == root_.symbols_.size()) {
        if (copy.declares()) root_.declared_kinds_ |= RootSymbols::bit_of(copy.kind());
        copy.name = symbol.name == symbol.key ? copy.key : intern(other.name(symbol));
        root_.symbols_.push_back(std::move(copy));
    }
    root_.symbols_[position].rounds |= round_bit_;
    return position;
}

void SymbolWriter::find_own_declarations() {
    std::vector<Symbol>& symbols = root_.symbols_;
    PositionTable firsts;
    for (const bool declares : {true, false}) {
        for (std::size_t position = 0; position < symbols.size(); ++position) {
            Symbol& symbol = symbols[position];
            const NameKind& kind = symbol.kind();
            if (symbol.declares() != declares || kind.scope != NameKind::Scope::root || !root_.may_declare(kind))
                continue;
            const std::uint64_t hash = mix(kind.id, std::uint64_t{symbol.key} << 16U);
            const auto is_it = [&](std::uint32_t known) {
                return symbols[known].key == symbol.key && &symbols[known].kind() == &kind;
            };
            if (!declares) {
                symbol.has_own_declaration = firsts.find(hash, is_it).has_value();
            } else if (const auto [first, is_new] = firsts.find_or_add(hash, position, is_it); !is_new) {
                symbol.has_own_declaration = symbols[first].has_own_declaration = true;
            }
        }
    }
}

void SymbolWriter::finish() {
    find_own_declarations();
    // Most files name nothing, and their texts need not be kept.
    if (root_.symbols_.empty()) root_.sources_.clear();
    root_.symbols_.shrink_to_fit();
    root_.letters_.shrink_to_fit();
    root_.text_starts_.shrink_to_fit();
}

}  // namespace extkit
