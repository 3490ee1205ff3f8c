// Both formats yield the same symbols: a key, its wording, and then the original of that, if the file gives one.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/rules/texts/texts.hpp"
#include "diagnostics/rules/files.hpp"
#include "diagnostics/rules/texts.hpp"
#include "expand/advice.hpp"
#include "syntax/catalogue.hpp"
#include "workspace/text_folders.hpp"

namespace extkit {
namespace {

/// It keeps the keys of a deeply nested file from taking quadratic room.
constexpr std::size_t longest_text_key = 1024;

const Binding* labelled(std::span<const Binding* const> bindings, std::string_view label) {
    const auto found = std::ranges::find(bindings, label, &Binding::label);
    return found != bindings.end() ? *found : nullptr;
}

/// What the keys of a `.lng` file start with: its folder, and its title unless that starts with `#`.
std::string key_prefix_of(std::string_view path) {
    const std::string_view inside = path_among_texts(path);
    return std::string(name_of(inside).starts_with('#') ? parent_of(inside) : inside.substr(0, inside.rfind('.')));
}

class CatalogueReader {
public:
    CatalogueReader(ForeignFile& file, std::string bytes) : file_(file), source_(file.start(std::move(bytes))) {}

    void read() {
        const Catalogue catalogue = parse_catalogue(source_->bytes());
        for (const Catalogue::Mistake& mistake : catalogue.mistakes)
            report(text_rule("malformed-catalogue"), mistake.place, mistake.message);
        file_.symbols.is_incomplete = !catalogue.mistakes.empty();
        for (const Catalogue::Entry& entry : catalogue.entries) read(entry);
    }

private:
    void read(const Catalogue::Entry& entry) {
        if (!entry.context || entry.context->text.empty()) {
            // The entry with an empty `msgid` is the header.
            if (!entry.is_damaged && entry.original && !entry.original->text.empty())
                report(text_rule("ignored-text"), entry.original->written, "this text has no `msgctxt`");
            return;
        }
        const std::string key = to_utf8(entry.context->text);
        if (entry.is_fuzzy) {
            Diagnostic& diagnostic = report(text_rule("ignored-text"), entry.context->written,
                                            Message("the game ignores `{}`, which is marked `fuzzy`", key));
            diagnostic.severity = Severity::note;
            diagnostic.help = "remove the `#, fuzzy` above it once the text is right";
            return;
        }
        yield("key", key, *entry.context);
        if (entry.is_damaged || !entry.original || !entry.translation) return;
        const bool is_translated = !entry.translation->text.empty();
        yield("shown", key, is_translated ? *entry.translation : *entry.original);
        if (is_translated && !entry.original->text.empty()) yield("original", key, *entry.original);
    }

    [[nodiscard]] FileRange range(std::string_view part) const {
        return {source_, static_cast<std::uint32_t>(part.data() - source_->bytes().data()),
                static_cast<std::uint32_t>(part.size())};
    }

    void yield(std::string_view label, std::string_view key, const Catalogue::Field& field) {
        const Binding* binding = labelled(file_.kind.shape->bindings, label);
        const FileRange place = range(field.written);
        if (binding != nullptr && file_.writer) file_.writer->add({*binding, key}, place.offset, place.length);
    }

    Diagnostic& report(const Rule& rule, std::string_view place, Message message) {
        return file_.diagnostics.emplace_back(rule, range(place), std::move(message));
    }

    ForeignFile& file_;
    std::shared_ptr<const SourceFile> source_;
};

}  // namespace

void read_text_table(BlockContext& at) {
    const Binding* key_binding = labelled(at.check.bindings, "key");
    const Binding* wording_binding = labelled(at.check.bindings, "shown");
    if (key_binding == nullptr || wording_binding == nullptr) return;

    struct Group {
        NodeRange::Iterator next;
        std::string key;
    };
    std::vector<Group> groups = {{at.block.blocks().begin(), key_prefix_of(at.root.path)}};
    while (!groups.empty()) {
        const Node block = *groups.back().next;
        if (!block) {
            groups.pop_back();
            continue;
        }
        ++groups.back().next;
        const Node name = block.items().front();
        std::string key = join_path(groups.back().key, name.text());
        if (key.size() > longest_text_key) continue;
        if (const Node wording = block.value(0)) {
            at.walk.yield_as(*key_binding, name, key);
            at.walk.yield_as(*wording_binding, wording, key);
        }
        if (!block.blocks().empty()) groups.push_back({block.blocks().begin(), std::move(key)});
    }
}

void read_text_catalogue(ForeignFile& file) {
    FileSystem::Contents contents = file.run.store().read(file.file);
    const std::string name = file.file.display_name();
    if (!contents.error.empty()) {
        file.diagnostics.push_back(unreadable_file(name, contents.error));
    } else if (const std::string_view encoding = wide_encoding_of(contents.bytes); !encoding.empty()) {
        file.diagnostics
            .emplace_back(file_rule("wrong-encoding"), FileRange::start_of(name),
                          Message("this file is {}, and texts must be UTF-8", encoding))
            .severity = Severity::warning;
    } else {
        return CatalogueReader(file, std::move(contents.bytes)).read();
    }
    file.symbols.is_incomplete = true;
}

}  // namespace extkit
