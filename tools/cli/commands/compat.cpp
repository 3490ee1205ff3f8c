#include "report/multitask/compat.hpp"

#include "base/names.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/support/compat_queries.hpp"
#include "cli/support/playbook.hpp"

namespace extkit::cli {

namespace {

using namespace multitask;

struct CompatSettings {
    std::string file;
    std::vector<std::string> names;
    SolverOptions solver;
    ReadOptions read;
    std::string format;
};

Status report_limit(const CompatSettings& settings, std::string_view consequence, Console& console) {
    return console.fail(
        Status::failed,
        "the search reached its limit of " + std::to_string(settings.solver.search_limit) + std::string(consequence),
        "raise it with --search-limit, or use fewer alternatives");
}

Status print_matrix(const CompatSettings& settings, const Playbook& playbook, Solver& solver, Console& console) {
    constexpr std::size_t most_rows = 300;
    if (playbook.interactions.size() > most_rows) {
        return console.fail(Status::unusable, "the matrix can show at most " + counted(most_rows, "interaction"),
                            "name those to compare");
    }
    const PairMatrix matrix = pair_matrix(playbook, solver);
    console.out.write(settings.format == "json"  ? matrix_json(matrix)
                      : settings.format == "svg" ? matrix_svg(matrix)
                                                 : matrix_text(matrix, console.out.colour()));
    return matrix.cut_short ? report_limit(settings, ", so the matrix is incomplete", console) : Status::ok;
}

Status print_answer(const CompatSettings& settings, const Document& document, const Definition& definition,
                    Solver& solver, Console& console) {
    std::vector<InteractionId> ids;
    for (const std::string& name : settings.names) {
        if (!is_known(console, "interaction", name, names_of(definition.playbook().interactions)))
            return Status::unusable;
        ids.push_back(definition.find(name).value_or(0));
    }
    const Answer answer = solver.explain(ids);
    if (settings.format == "json") {
        console.out.write(answer_json(answer, solver.searches_cut_short() > 0, document));
    } else if (settings.format == "svg") {
        const Scene scene = solver.scene() != nullptr ? *solver.scene() : Scene();
        const FloorView view = floor_view(definition.playbook(), scene, ids, answer);
        console.out.write(floor_plan_svg(definition.playbook(), scene, ids, answer, find_places(solver, ids, view)));
    } else {
        console.out.write(answer_text(answer, settings.names, document, console.out.colour()));
    }
    if (answer.verdict == Verdict::undecided) return report_limit(settings, "", console);
    if (solver.searches_cut_short() > 0)
        return report_limit(settings, ", so the verdict holds but its details may be incomplete", console);
    return answer.verdict == Verdict::compatible ? Status::ok : Status::failed;
}

Status compat(CompatSettings& settings, Console& console) {
    const std::optional<Document> document = read_document(console, settings.file, settings.read);
    if (!document) return Status::unusable;
    const std::optional<Definition> definition = load_definition(console, *document);
    if (!definition) return Status::failed;
    const Playbook& playbook = definition->playbook();
    if (playbook.interactions.empty()) {
        return console.fail(Status::failed, code(settings.file) + " has no interaction",
                            "declare one at the top level with {Interaction \"name\" ...}");
    }
    if (!choose(console, "scene", settings.solver.scene, names_of(playbook.scenes))) return Status::unusable;
    Solver solver(*definition, settings.solver);
    const std::string& actor = settings.solver.actor;
    if (solver.scene() && !actor.empty() && !is_known(console, "actor", actor, names_of(solver.scene()->actors)))
        return Status::unusable;
    if (!solver.error().empty()) return console.fail(Status::unusable, solver.error());
    return settings.names.empty() ? print_matrix(settings, playbook, solver, console)
                                  : print_answer(settings, *document, *definition, solver, console);
}

}  // namespace

void add_compat(Command& program) {
    Command& command = program.add_command("compat", "Say whether interactions can be active together, and why not");
    command.describe(
        "The answer is a state of the actor that satisfies them all, or the conflicts with their lines. With no "
        "names it is the matrix of all pairs. As SVG it is a floor plan, or that matrix.");
    auto& settings = command.settings<CompatSettings>();
    command.argument("FILE", settings.file, "The file with the interactions");
    command.argument("NAME", settings.names, "The interactions to try together").required(false);
    command.option("--scene", "NAME", settings.solver.scene, "The scene, if the file has several");
    command.option("--actor", "NAME", settings.solver.actor,
                   "Whose view and imposed parts hold (default: the only actor)");
    command.option("--search-limit", "N", settings.solver.search_limit,
                   "How much work one search may do (default: 10000000)");
    add_read_options(command, settings.read);
    add_format_option(command, settings.format, {"svg"});
    command.example("extkit compat evening.ext");
    command.example("extkit compat evening.ext drink sit watch_tv --format svg > plan.svg");
    command.on_run([&settings](Console& console) { return compat(settings, console); });
}

}  // namespace extkit::cli
