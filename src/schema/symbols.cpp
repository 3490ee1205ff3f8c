#include "schema/symbols.hpp"

#include <algorithm>
#include <utility>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

bool spells(std::string_view written, std::string_view name) {
    if (written.size() >= 2 && written.front() == '"' && written.back() == '"')
        written = written.substr(1, written.size() - 2);
    return written == name || (ascii_length(written) < written.size() && to_utf8(written) == name);
}

}  // namespace

FileRange RootSymbols::start() const {
    return sources_.empty() ? FileRange::start_of(file->display_name()) : FileRange{sources_.front()};
}

Diagnostic RootSymbols::diagnostic(const Rule& rule, const Symbol& symbol, Message message) const {
    Diagnostic raised(rule, place(symbol), std::move(message));
    raised.trace = symbol.trace;
    return raised;
}

SymbolWriter::SymbolWriter(RootSymbols& root, std::shared_ptr<const SourceFile> source) : root_(root) {
    root_.sources_.push_back(std::move(source));
}

void SymbolWriter::start_round(std::uint32_t round) {
    round_bit_ = 1U << std::min(round, 31U);
}

std::size_t SymbolWriter::Hash::operator()(const Identity& identity) const {
    std::size_t hash = identity.binding->id;
    for (const std::uint32_t part : {identity.key, identity.parent, identity.file, identity.offset})
        hash = hash * 1'000'003 + part;
    return hash;
}

std::uint32_t SymbolWriter::intern(std::string_view text) {
    if (const auto known = texts_.find(text); known != texts_.end()) return known->second;
    root_.texts_.emplace_back(text);
    return texts_.emplace(text, static_cast<std::uint32_t>(root_.texts_.size() - 1)).first->second;
}

std::pair<std::uint32_t, bool> SymbolWriter::find_or_add(const Named& named, std::uint32_t file, std::uint32_t offset,
                                                         std::uint32_t length) {
    scratch_ = named.qualifier;
    if (named.binding.within != Binding::Within::nothing) scratch_ += '/';
    scratch_ += named.key.empty() ? named.name : named.key;
    if (!named.binding.kind->case_matters) {
        for (char& c : scratch_) c = lower(c);
    }
    const std::uint32_t key = intern(scratch_);
    const auto [entry, is_new] = positions_.try_emplace({&named.binding, key, named.parent, file, offset},
                                                        static_cast<std::uint32_t>(root_.symbols_.size()));
    if (is_new) {
        root_.symbols_.push_back({.binding = &named.binding,
                                  .name = scratch_ == named.name ? key : intern(named.name),
                                  .key = key,
                                  .parent = named.parent,
                                  .file = file,
                                  .offset = offset,
                                  .length = length});
    }
    root_.symbols_[entry->second].rounds |= round_bit_;
    return {entry->second, is_new};
}

std::uint32_t SymbolWriter::add(const Named& named, Tracer& tracer, const detail::Tree& tree, FrameRange range,
                                bool is_in_string) {
    const detail::Provenance written = tree.place(range);
    const SourceFile& source = written.file->source;
    std::uint32_t file = 0;
    if (&source != root_.sources_.front().get()) {
        const auto [entry, is_new] = sources_.try_emplace(&source, static_cast<std::uint32_t>(root_.sources_.size()));
        if (is_new) root_.sources_.push_back(written.file->shared_source);
        file = entry->second;
    }
    const auto [position, is_new] = find_or_add(named, file, written.offset, written.length);
    if (is_new) {
        Symbol& symbol = root_.symbols_[position];
        symbol.trace = tracer.trace(range);
        symbol.is_exact = spells(source.bytes().substr(written.offset, written.length), named.name);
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

void SymbolWriter::finish() {
    // Most files name nothing, and their texts need not be kept.
    if (root_.symbols_.empty()) root_.sources_.clear();
    root_.symbols_.shrink_to_fit();
    root_.texts_.shrink_to_fit();
}

}  // namespace extkit
