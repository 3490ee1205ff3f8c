#include "ide/session/locator.hpp"

#include "base/uri.hpp"

namespace extkit::ide {

std::string Locator::uri_of(const File& file, const ParsedFile& parsed) {
    const std::string on_disk = file.disk_path();
    const std::string path = on_disk.empty() ? file.display_name() : on_disk;
    // An editor knows an open file by its own spelling of the URI.
    if (const Buffer* open = session_.buffer_at(path)) return open->uri;
    return on_disk.empty() ? session_.uri_of_packed({mod_.anchor(), path}, parsed.source.bytes())
                           : uri_of_path(on_disk);
}

const Locator::Text* Locator::text_of(const File* file) {
    const auto [entry, is_new] = texts_.try_emplace(file);
    if (is_new && file != nullptr) {
        const auto parsed = mod_.store().open_once(*file).parsed;
        if (std::string uri = parsed ? uri_of(*file, *parsed) : ""; !uri.empty())
            entry->second = Text{file, std::move(uri), parsed, Positions(parsed->source.bytes())};
    }
    return entry->second ? &*entry->second : nullptr;
}

const File* Locator::file_named(const std::string& name) {
    const auto [entry, is_new] = files_.try_emplace(name);
    if (is_new) entry->second = mod_.file_named(name);
    return entry->second;
}

std::optional<FileRange> Locator::locate(const File* file, std::size_t start, std::size_t end) {
    const Text* text = text_of(file);
    if (text == nullptr) return std::nullopt;
    return FileRange{text->uri, text->positions.range(start, end)};
}

std::optional<FileRange> Locator::locate(const detail::Provenance& place) {
    const Text* text = text_of(place.file->source.name());
    return text != nullptr ? locate(text->file, place.offset, place.offset + place.length) : std::nullopt;
}

std::optional<FileRange> Locator::locate(const Location& location) {
    const Text* text = text_of(location.file);
    if (text == nullptr) return std::nullopt;
    return FileRange{text->uri, text->positions.range(location)};
}

std::optional<FileRange> Locator::locate(const extkit::FileRange& place) {
    const std::size_t length = place.length == extkit::FileRange::no_length ? 0 : place.length;
    return locate(file_named(place.name()), place.offset, place.offset + length);
}

}  // namespace extkit::ide
