#include <optional>
#include <utility>
#include <vector>

#include "c_api/findings.hpp"
#include "c_api/reading.hpp"
#include "extkit/check/edit_session.hpp"
#include "extkit/report/edits.hpp"

struct extkit_edit {
    extkit::EditSession value;
    extkit::c_api::Keeper paths;
};

namespace extkit::c_api {
namespace {

static_assert(numbered(Placement::after, EXTKIT_PLACEMENT_AFTER));

/// Runs `work(path, selection)`, which gives the result of one edit or fails by giving nothing.
template <typename Work>
std::int32_t run_edit(extkit_edit* edit, const extkit_selection* given, extkit_findings** findings, Work work) {
    clear_findings(findings);
    return guarded(edit, [&] {
        const std::optional<extkit_selection> chosen = take_struct(given, "selection");
        if (!chosen) return false;
        const Selection selection = chosen->document != nullptr ? Selection(chosen->document->value.node(chosen->node))
                                                                : Selection(text_of(chosen->query));
        const std::optional<Loaded<std::vector<ChangedValue>>> result = work(text_of(chosen->path), selection);
        return result && accept_load(result->findings, findings);
    });
}

std::optional<std::vector<Literal>> take_literals(const extkit_value* values, std::uint32_t count) {
    std::vector<Literal> literals;
    for (std::uint32_t i = 0; values != nullptr && i < count; ++i) {
        if (values[i].type == EXTKIT_TYPE_NUMBER) {
            literals.emplace_back(values[i].number);
        } else if (values[i].type == EXTKIT_TYPE_STRING) {
            literals.emplace_back(text_of(values[i].string));
        } else {
            fail("a value in a file is a number or a string");
            return std::nullopt;
        }
    }
    return literals;
}

}  // namespace
}  // namespace extkit::c_api

using namespace extkit::c_api;

extkit_edit* extkit_edit_open(const extkit_workspace* workspace, const extkit_edit_options* options) {
    return guarded(workspace, [&]() -> extkit_edit* {
        const auto chosen = options == nullptr ? extkit_edit_options{} : take_struct(options, "options");
        if (!chosen) return nullptr;
        return new extkit_edit{extkit::EditSession(workspace->value, {.shared = chosen->shared != 0,
                                                                      .into = std::string(text_of(chosen->into)),
                                                                      .check = {.threads = workspace->threads}})};
    });
}

extkit_document* extkit_edit_read(const extkit_edit* edit, const char* path) {
    return guarded(edit, [&] { return new extkit_document{edit->value.read(text_of(path))}; });
}

int32_t extkit_edit_set(extkit_edit* edit, const extkit_selection* selection, const extkit_value* values,
                        uint32_t count, extkit_findings** findings) {
    return run_edit(edit, selection, findings, [&](std::string_view path, const extkit::Selection& chosen) {
        const auto literals = take_literals(values, count);
        return literals ? std::optional(edit->value.set(path, chosen, *literals)) : std::nullopt;
    });
}

int32_t extkit_edit_insert(extkit_edit* edit, const extkit_selection* selection, const char* text, int32_t placement,
                           extkit_findings** findings) {
    return run_edit(edit, selection, findings, [&](std::string_view path, const extkit::Selection& chosen) {
        return is_enum(placement, EXTKIT_PLACEMENT_AFTER, "placement")
                   ? std::optional(
                         edit->value.insert(path, chosen, text_of(text), static_cast<extkit::Placement>(placement)))
                   : std::nullopt;
    });
}

int32_t extkit_edit_replace(extkit_edit* edit, const extkit_selection* selection, const char* text,
                            extkit_findings** findings) {
    return run_edit(edit, selection, findings, [&](std::string_view path, const extkit::Selection& chosen) {
        return edit->value.replace(path, chosen, text_of(text));
    });
}

int32_t extkit_edit_remove(extkit_edit* edit, const extkit_selection* selection, extkit_findings** findings) {
    return run_edit(edit, selection, findings, [&](std::string_view path, const extkit::Selection& chosen) {
        return edit->value.remove(path, chosen);
    });
}

uint32_t extkit_edit_diff(const extkit_edit* edit, char* buffer, uint32_t capacity) {
    return guarded_text(edit, buffer, capacity, [&] { return extkit::to_diff(edit->value.files()); });
}

uint32_t extkit_edit_files(extkit_edit* edit, const char** paths, uint32_t capacity) {
    return guarded(edit, [&] {
        edit->paths.clear();
        return give_list(edit->value.files(), paths, capacity,
                         [&](const extkit::ChangedFile& file) { return edit->paths.text(file.target); });
    });
}

extkit_findings* extkit_edit_check(extkit_edit* edit) {
    return guarded(edit, [&] { return new_findings(edit->value.check()); });
}

int32_t extkit_edit_commit(extkit_edit* edit, extkit_findings** findings) {
    clear_findings(findings);
    return guarded(edit, [&] { return accept_load(edit->value.commit().findings, findings); });
}

void extkit_edit_free(extkit_edit* edit) {
    delete edit;
}
