#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "extkit/load/reader.hpp"
#include "schema/schema.hpp"

namespace extkit {

/// A schema while its documents are being merged. A name may be used before it is described, in any document, so
/// inheritance is worked out only by `finish`.
class SchemaDraft {
public:
    /// A place in a schema document, for findings.
    struct Mention {
        Reader* reader = nullptr;
        Node node;
        bool is_lenient = false;  ///< Version 1 let a name go undescribed, so there it is only a warning.
    };

    explicit SchemaDraft(Schema& schema) : schema_(schema) {}

    Reader& open(const Document& document) { return readers_.emplace_back(document); }

    /// Each gives what goes by that name, and makes it if it is new. `describes` tells a description from a use.
    Shape& named_shape(const std::string& name, const Mention& at, bool describes);
    NameKind& name_kind(const std::string& name, const Mention& at, bool describes);
    FileKind& file_kind(const std::string& name);

    [[nodiscard]] bool is_described(const std::string& shape) const;
    [[nodiscard]] bool is_name_described(const std::string& kind) const;
    /// Whether `shape` has been said to inherit from the shape of that name.
    [[nodiscard]] bool inherits(const Shape& shape, std::string_view parent) const;

    /// The key of that name in `parent`, and whether it is new.
    std::pair<Shape&, bool> key(Shape& parent, std::string name);
    /// The shape that `part` points at, such as `Shape::quoted`, which is made if there is none.
    Shape& part(const Shape*& part, std::string_view name = {});
    /// Null if there are too many.
    Binding* add_binding();
    /// `shape` gets the keys of `parent`, or with `everything` all that it does not say itself.
    void inherit(Shape& shape, const Shape& parent, bool everything);

    void finish();

private:
    struct Links {
        std::vector<const Shape*> keys;
        std::vector<std::pair<const Shape*, bool>> parents;
        enum : std::uint8_t { unlinked, linking, linked } state = unlinked;
    };

    struct Described {
        Mention first;  ///< Its first description, or else its first use.
        bool is_described = false;
    };

    Shape& add_shape(std::string name);
    static void note(Described& described, const Mention& at, bool describes);
    void link(std::uint32_t id, int depth);
    void inherit_part(const Shape*& own, const Shape* inherited);
    void link_keys(Shape& shape);
    /// Notes which names each kind of file declares and uses. Returns the shapes that some kind reaches.
    std::vector<bool> trace_file_kinds();
    void report_loose_ends(const std::vector<bool>& reached);

    Schema& schema_;
    std::deque<Reader> readers_;
    std::deque<Links> links_;  ///< By `Shape::id`.
    std::map<std::pair<std::uint32_t, std::string>, Shape*> keys_;
    std::map<std::uint32_t, Described> named_shapes_;
    std::map<std::uint16_t, Described> name_kinds_;
    std::size_t inherited_ = 0;  ///< How much has been copied between shapes.
};

}  // namespace extkit
