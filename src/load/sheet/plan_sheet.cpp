#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "base/decimal.hpp"
#include "base/encoding.hpp"
#include "base/numbers.hpp"
#include "base/printable.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/editing.hpp"
#include "document/edit/planner.hpp"
#include "expand/tree.hpp"
#include "extkit/load/sheet.hpp"
#include "load/sheet/cells.hpp"
#include "load/sheet/saved_sheet.hpp"

namespace extkit {
namespace {

using sheet::SavedRow;

bool is_all_ascii(std::string_view text) {
    return ascii_length(text) == text.size();
}

/// A spreadsheet with the other decimal mark opens `1.125` as 1125, and saves that as if the user had typed it.
bool has_lost_its_mark(Node old, double number) {
    std::string digits = sheet::value_cell(old);
    const std::size_t point = digits.find('.');
    return point != std::string::npos && digits.size() - point > 3 && parse_decimal(digits.erase(point, 1)) == number;
}

/// Finds the block of each edited row, and the new value of each changed cell.
class SheetImport {
public:
    SheetImport(const detail::Store& store, std::string_view path, const SheetOptions& options)
        : store_(store), path_(path), options_(options), planner_(store) {
        for (const File* file : store.files(path)) files_.emplace(lower(printable(file->path)), file);
    }

    EditPlan run(std::string_view csv) {
        sheet_ = sheet::read_saved_sheet(csv, options_, planner_.findings());
        for (const SavedRow& row : sheet_.edited) add_row(row);
        std::vector<Finding>& findings = planner_.findings();
        for (auto& [file, root] : roots_) {
            if (root.edited == nullptr || has_errors(findings)) continue;
            root.edited->requests = edit::value_changes_for(root.edited->document, root.values, findings);
        }
        constexpr std::size_t most_listed = 50;
        if (findings.size() > most_listed && has_errors(std::span(findings).first(most_listed))) {
            findings[most_listed - 1].help += fmt::format("; {} more are not shown", findings.size() - most_listed);
            findings.resize(most_listed);
        }
        return planner_.finish(options_.shared, options_.into);
    }

private:
    struct SheetRoot {
        edit::EditedRoot* edited = nullptr;                         ///< Null if it cannot be edited.
        std::unordered_map<std::string, const QueryMatch*> blocks;  ///< By path.
        std::vector<edit::NewValue> values;
    };

    void refuse(const Rule& rule, const SavedRow& row, const std::string& why) {
        planner_.findings().push_back(
            make_finding(rule, row.location, fmt::format("{} of {}: {}", code(row.path), code(row.file), why)));
    }

    SheetRoot& root_of(const File& file, bool named) {
        const auto [entry, is_new] = roots_.try_emplace({file.path, file.layer});
        SheetRoot& root = entry->second;
        if (is_new) root.edited = planner_.add_root(file, named);
        if (is_new && root.edited != nullptr) {
            root.edited->matches = Query("**").find(root.edited->document.root());
            for (const QueryMatch& match : root.edited->matches) root.blocks.emplace(printable(match.path), &match);
        }
        return root;
    }

    void add_row(const SavedRow& row) {
        const bool is_inherited = !row.origin.empty();
        const auto own = files_.find(lower(row.file));
        if (own == files_.end())
            return refuse(editing_rule("stale-row"), row, "there is no such file in " + code(path_));
        const File* const file = is_inherited ? store_.layers().find_file(row.origin) : own->second;
        if (file == nullptr) return refuse(editing_rule("stale-row"), row, "no layer has " + code(row.origin));
        SheetRoot& root = root_of(*file, !path_.starts_with("res:") && file->layer == own->second->layer);
        if (root.edited == nullptr) return;

        const auto found = root.blocks.find(lower(row.path));
        if (found == root.blocks.end()) return refuse(editing_rule("stale-row"), row, "the file has no such block");
        const QueryMatch& match = *found->second;
        std::vector<std::size_t> changed;
        for (const auto& [index, cell] : row.values) {
            if (!is_same(match.block.value(index), cell)) changed.push_back(index);
        }
        // A sheet that has been written back already asks for nothing.
        if (changed.empty()) return;
        const sheet::Stamp now = stamper_.stamp(file->path, match.path, match.block);
        if (now.files != row.stamp.files)
            return refuse(editing_rule("stale-row"), row, "its file has changed since the export");
        if (now.row != row.stamp.row) {
            return refuse(editing_rule("stale-row"), row,
                          "the stamp is that of another row, or of other flags, layers or macros");
        }
        if (is_inherited && !options_.shared)
            return refuse(editing_rule("shared-value"), row, "the value is inherited from " + code(row.origin));
        for (const std::size_t index : changed) {
            if (std::optional<std::string> text = new_text(row, index, match.block.value(index)))
                root.values.push_back({&match, index, std::move(*text)});
        }
    }

    [[nodiscard]] bool is_same(Node value, std::string_view cell) const {
        if (!value || trim(cell).empty()) return !value && trim(cell).empty();
        const std::string exported = sheet::value_cell(value);
        return sheet::cell_text(cell) == sheet::cell_text(exported) ||
               (value.number() && sheet::cell_identity(cell, sheet_.mark) ==
                                      sheet::cell_identity(sheet::cell_text(exported), DecimalMark::point));
    }

    /// What a changed cell asks for. Nothing, with a finding, if that is not certain.
    std::optional<std::string> new_text(const SavedRow& row, std::size_t index, Node old) {
        const std::string& cell = row.values.at(index);
        std::string text(sheet::cell_text(cell));
        const auto refused = [&](const Rule& rule, const std::string& why) {
            refuse(rule, row, fmt::format("value {} {}", index + 1, why));
            return std::optional<std::string>();
        };
        const Rule& bad_sheet = editing_rule("bad-sheet");
        if (!old) return refused(bad_sheet, "is new, and a sheet cannot add a value");
        if (trim(cell).empty()) return refused(bad_sheet, "is empty, and a sheet cannot remove a value");

        if (old.number()) {
            const sheet::CellNumber number = sheet::number_in(text);
            if (number.is_ambiguous() && !sheet_.mark) {
                return refused(editing_rule("ambiguous-number"),
                               fmt::format("is {}, which may mean {} or {}", code(text),
                                           full_number(number.with_point.value_or(0)),
                                           full_number(number.with_comma.value_or(0))));
            }
            // A number that is given as text, such as a long or a hexadecimal one, keeps its spelling.
            const bool is_spelt_out = trim(cell).starts_with('\'') && text.find(',') == std::string::npos;
            if (text.starts_with("0x") || (is_spelt_out && number.with_point && !number.is_ambiguous())) return text;
            const std::optional<double> read = number.read(sheet_.mark.value_or(DecimalMark::point));
            if (read && has_lost_its_mark(old, *read)) {
                return refused(bad_sheet, fmt::format("is {}, which is {} without its decimal mark; export with the "
                                                      "`--decimal` that your spreadsheet uses",
                                                      code(text), code(old.text())));
            }
            if (read) return full_number(*read);
            return refused(bad_sheet, "is " + code(text) + ", which is no plain number; if the spreadsheet made a " +
                                          "date of it, export with the `--decimal` that it uses");
        }
        const std::string before = old.text();
        if (printable(before) != before) return refused(bad_sheet, "holds control characters; change it in its file");
        // A spreadsheet that saves in a code page writes `?` for a letter that the page lacks.
        const auto marks = [](std::string_view each) { return std::ranges::count(each, '?'); };
        if ((!sheet_.is_utf8 && !is_all_ascii(text)) || (!is_all_ascii(before) && marks(text) > marks(before)))
            return refused(bad_sheet, "may have lost letters in saving; save the sheet as \"CSV UTF-8\"");
        return text;
    }

    const detail::Store& store_;
    std::string_view path_;
    const SheetOptions& options_;
    edit::Planner planner_;
    sheet::SavedSheet sheet_;
    sheet::Stamper stamper_;
    std::unordered_map<std::string, const File*> files_;  ///< Those that rows may name.
    std::map<std::pair<std::string, std::size_t>, SheetRoot> roots_;
};

}  // namespace

EditPlan plan_sheet(const Workspace& workspace, std::string_view path, std::string_view csv,
                    const SheetOptions& options) {
    return SheetImport(detail::Access::store(workspace), path, options).run(csv);
}

}  // namespace extkit
