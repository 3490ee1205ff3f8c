#pragma once

// All that is known of a game's files, read from grammar/schema/ and from the user's own schema files.

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/document/workspace.hpp"
#include "schema/shape.hpp"

namespace extkit {

/// Immutable, so threads can share it.
class Schema {
public:
    /// The built-in schema of a game, with `extra` merged over it. If the game is not known, the keys of both are.
    /// Without `extra` it is built once and kept.
    static std::shared_ptr<const Schema> of(std::optional<Game> game, std::span<const Document> extra = {});

    Schema() = default;
    Schema(const Schema&) = delete;
    Schema& operator=(const Schema&) = delete;

    /// Each gives null for a name that is not known. Names are in lower case.
    [[nodiscard]] const Shape* shape(std::string_view name) const;
    [[nodiscard]] const NameKind* name_kind(std::string_view name) const;
    [[nodiscard]] const FileKind* file_kind(std::string_view name) const;
    /// The kind whose pattern describes a path of the index most exactly.
    [[nodiscard]] const FileKind* kind_of_file(std::string_view path) const;
    /// Whether a pattern asks for such files by their extension or name, so that they are read whatever those are.
    [[nodiscard]] bool asks_for(std::string_view path) const;

    [[nodiscard]] const std::deque<NameKind>& name_kinds() const { return name_kinds_; }
    [[nodiscard]] const std::deque<FileKind>& file_kinds() const { return file_kinds_; }
    [[nodiscard]] const std::deque<Shape>& shapes() const { return shapes_; }

    /// The mistakes in the schema files.
    [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }

private:
    friend class SchemaDraft;

    struct FilePattern {
        const PathPattern* pattern = nullptr;
        const FileKind* kind = nullptr;
    };

    [[nodiscard]] std::span<const FilePattern> patterns_for(std::string_view path) const {
        return file_patterns_[path.empty() ? 0 : static_cast<unsigned char>(path.back())];
    }

    std::deque<Shape> shapes_;
    std::deque<Binding> bindings_;
    std::deque<NameKind> name_kinds_;
    std::deque<FileKind> file_kinds_;
    std::map<std::string, Shape*, std::less<>> shapes_by_name_;
    std::map<std::string, NameKind*, std::less<>> name_kinds_by_name_;
    std::map<std::string, FileKind*, std::less<>> file_kinds_by_name_;
    /// Those that a path may match, by its last byte. The most exact first.
    std::array<std::vector<FilePattern>, 256> file_patterns_;
    std::vector<Finding> findings_;
};

/// The type that a bare word gives an entity in either game, or null.
const TypeWord* entity_type(Node word);

}  // namespace extkit
