// Statecharts, stance graphs, and the items that raise requests of one.

#include <algorithm>

#include "check/rules/machine/review.hpp"
#include "check/rules/stance/review.hpp"
#include "check/rules/topics.hpp"
#include "document/reporting.hpp"
#include "files/layers.hpp"
#include "index/extensions.hpp"
#include "load/machine/machine.hpp"
#include "load/stance/stance.hpp"

namespace extkit {
namespace {

constexpr std::string_view settings_folder = "set/stuff/_settings";
constexpr std::string_view settings_suffix = ".fsm";

/// The requests of the soldier's graph.
struct SoldierRequests {
    std::optional<std::vector<std::string>> names;  ///< Sorted. Nothing if they are not known.

    explicit SoldierRequests(CheckRun& run) {
        constexpr std::string_view check = "item requests";
        constexpr std::string_view usual = "properties/human_fsm.ext";
        if (!run.can_check(check, usual)) return;
        // A mod may give its soldiers a graph of their own, and keep the usual one for others.
        const Document soldier = run.read("properties/human.ext").value_or(Document());
        std::vector<Document> documents{soldier, run.read(usual).value_or(Document())};
        for (const File* file : find_extensions(run.store(), soldier, soldier.root())) {
            if (auto other = run.read(file->path)) documents.push_back(*other);
        }
        if (!std::all_of(documents.begin(), documents.end(), [&](const Document& each) { return add(each); }) ||
            !names) {
            names.reset();
            run.skip(check, "the soldier's stance graph cannot be read whole");
            return;
        }
        std::sort(names->begin(), names->end());
    }

    bool add(const Document& document) {
        Reader reader(document);
        for (const ReadStances& read : read_stances(reader)) {
            if (!read.whole) return false;
            if (!names) names.emplace();
            for (const stance::Request& request : read.model.requests) names->push_back(request.name);
        }
        return true;
    }
};

bool lacks(const std::vector<std::string>& names, Node value) {
    const bool is_name = value.kind() == Node::Kind::string || value.kind() == Node::Kind::word;
    return is_name && !value.text().empty() && !std::binary_search(names.begin(), names.end(), lower(value.text()));
}

void check_item_requests(CheckContext& context) {
    if (!context.run.is_on(stance_rule("undeclared-request"))) return;
    const auto& requests = context.run.shared<SoldierRequests>().names;
    if (!requests) return;
    for (const Node action : context.document().root()["state"].blocks()) {
        const Node request = action.value(0);
        if (!lower(action.key()).starts_with("for") || !lacks(*requests, request)) continue;
        raise(context.reader, stance_rule("undeclared-request"), request,
              Message("the soldier's stance graph has no request `{}`", request.text()))
            .suggest(*requests);
    }
}

}  // namespace

void check_machines(CheckContext& context) {
    if (context.path.starts_with(settings_folder) && context.path.ends_with(settings_suffix))
        check_item_requests(context);
    const auto skip = [&](const std::vector<std::string_view>& checks) {
        for (const std::string_view check : checks) {
            context.run.skip(std::string(check) + " in " + code(context.path),
                             "the machine is too large to check to the end");
        }
    };
    for (const ReadChart& read : read_charts(context.reader)) {
        if (read.is_runnable && !context.incomplete && context.run.is_any_on(machine_rules))
            skip(machine::review_chart(context.reader, read.chart));
    }
    for (ReadStances& read : read_stances(context.reader)) {
        if (read.whole && !context.incomplete && context.run.is_any_on(stance_rules))
            skip(stance::review_graph(context.reader, stance::Graph(std::move(read.model))));
    }
}

}  // namespace extkit
